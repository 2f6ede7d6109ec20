package kml

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
)

// The limits of the XML.
const (
	maxDepth    = 256
	maxElements = 5_000_000 // of one feature
)

func errTooDeep(line int) error {
	return fmt.Errorf("line %d: elements may nest at most %d deep; look for tags that are not closed", line, maxDepth)
}

// element is a feature or a style, or a part of one. Names have no prefix. Its methods take nil for one that is empty.
type element struct {
	name     string
	key      string // its attribute id, or else name
	text     string
	line     int
	children []*element
}

// readTree reads an element to its end.
func (d *document) readTree(start xml.StartElement) (*element, error) {
	open, text := []*element{d.newElement(start)}, []byte(nil)
	for count := 0; ; count++ {
		token, err := d.Token()
		if err == nil && count%1024 == 0 {
			err = d.ctx.Err()
		}
		inner := open[len(open)-1]
		switch t := token.(type) {
		case xml.CharData:
			text = append(text, t...)
		case xml.StartElement:
			if name := t.Name.Local; name == "description" || name == "SimpleArrayData" { // large, and of no use
				err = d.Decoder.Skip()
				break
			}
			inner.children = append(inner.children, d.newElement(t))
			open, text = append(open, inner.children[len(inner.children)-1]), text[:0]
		case xml.EndElement:
			inner.text, open, text = string(bytes.TrimSpace(text)), open[:len(open)-1], text[:0]
		}
		switch {
		case err != nil:
			return nil, err
		case len(open) == 0:
			return inner, nil
		case len(open) > maxDepth:
			return nil, errTooDeep(d.line())
		case count > 4*maxElements: // each is a start, a text, an end and a blank
			return nil, fmt.Errorf("line %d: a feature may have about %d elements; split it", open[0].line, maxElements)
		}
	}
}

func (d *document) newElement(start xml.StartElement) *element {
	e := &element{name: start.Name.Local, line: d.line()}
	for _, a := range start.Attr {
		if a.Name.Local == "id" || a.Name.Local == "name" && e.key == "" {
			e.key = a.Value
		}
	}
	return e
}

// all returns the children with one of some names.
func (e *element) all(names ...string) (found []*element) {
	for i := 0; e != nil && i < len(e.children); i++ {
		if slices.Contains(names, e.children[i].name) {
			found = append(found, e.children[i])
		}
	}
	return found
}

// child returns the last of those, or nil.
func (e *element) child(names ...string) (found *element) {
	for i := 0; e != nil && i < len(e.children); i++ {
		if slices.Contains(names, e.children[i].name) {
			found = e.children[i]
		}
	}
	return found
}

func (e *element) textOf(name string) string {
	if child := e.child(name); child != nil {
		return child.text
	}
	return ""
}
