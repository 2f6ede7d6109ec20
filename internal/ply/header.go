// Package ply reads the records of a PLY file, in text or in binary. What they
// mean is left to the readers of meshes and of point clouds.
package ply

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/internal/textfile"
)

const (
	maxHeaderLines = 10_000
	maxProperties  = 1000
)

// ErrEncoding is the fault of a file that an editor has saved as UTF-16.
var ErrEncoding = errors.New("PLY cannot be in UTF-16; save the file as UTF-8")

// typeNamed returns zero for an unknown name.
func typeNamed(name string) scalar.Type {
	old := slices.Index([]string{"char", "uchar", "short", "ushort", "int", "uint", "float", "double"}, name)
	sized := slices.Index([]string{"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"}, name)
	return [...]scalar.Type{0, scalar.Int8, scalar.Uint8, scalar.Int16, scalar.Uint16, scalar.Int32, scalar.Uint32, scalar.Float32, scalar.Float64}[max(old, sized)+1]
}

// Property is one value of a record, or one list of values.
type Property struct {
	Name         string      // in lower case
	Type, Length scalar.Type // Length is zero unless it is a list
}

// Element is a kind of record. The file holds Count of them in a row.
type Element struct {
	Name       string // in lower case
	Count      int64
	Properties []Property
	size       int // of a binary record, or 0 if it has a list
}

// Find returns the index of the first of the names that is a single value, or -1.
func (e *Element) Find(names ...string) int { return e.find(false, names) }

// FindList is Find for a list.
func (e *Element) FindList(names ...string) int { return e.find(true, names) }

func (e *Element) find(list bool, names []string) int {
	for _, name := range names {
		if i := slices.IndexFunc(e.Properties, func(p Property) bool { return p.Name == name && (p.Length != 0) == list }); i >= 0 {
			return i
		}
	}
	return -1
}

// Triple returns the indices of three properties, and whether all are there.
func (e *Element) Triple(a, b, c string) (indices [3]int, ok bool) {
	indices = [3]int{e.Find(a), e.Find(b), e.Find(c)}
	return indices, !slices.Contains(indices[:], -1)
}

// Color is Triple for red, green and blue, under any of their usual names.
func (e *Element) Color() (indices [3]int, ok bool) {
	for _, prefix := range []string{"", "diffuse_", "scalar_"} {
		if indices, ok = e.Triple(prefix+"red", prefix+"green", prefix+"blue"); ok {
			return indices, true
		}
	}
	return e.Triple("r", "g", "b")
}

// Header describes a file.
type Header struct {
	Elements []Element
	Comments []string
}

// Element returns the element with a name, or nil.
func (h *Header) Element(name string) *Element {
	if i := slices.IndexFunc(h.Elements, func(e Element) bool { return e.Name == name }); i >= 0 {
		return &h.Elements[i]
	}
	return nil
}

// HasFaces tells a mesh from a point cloud.
func (h *Header) HasFaces() bool {
	return slices.ContainsFunc(h.Elements, func(e Element) bool { return (e.Name == "face" || e.Name == "tristrips") && e.Count > 0 })
}

// Resembles reports whether a file starts as PLY does.
func Resembles(start []byte) bool {
	start = bytes.TrimLeft(start, "\ufeff \t\r\n")
	return len(start) > 3 && bytes.EqualFold(start[:3], []byte("ply")) && start[3] <= ' '
}

func (r *Reader) readHeader() error {
	start, _ := r.in.Peek(64)
	if !Resembles(start) && Resembles(textfile.Decode(start)) {
		return ErrEncoding
	} else if !Resembles(start) {
		return errors.New(`the file does not start with "ply" in ASCII or UTF-8; export it again`)
	}
	if r.lineEnd = '\n'; bytes.Contains(bytes.ToLower(start), []byte("ply\rformat")) {
		r.lineEnd = '\r'
	}
	hasFormat := false
	for r.line < maxHeaderLines {
		line, err := r.readLine()
		if err != nil {
			return fmt.Errorf("the header has no end_header: %w; export the file again", err)
		}
		words := strings.Fields(strings.ToLower(string(line)))
		switch words[0] {
		case "format":
			hasFormat, err = true, r.setFormat(words)
		case "comment", "obj_info":
			r.Comments = append(r.Comments, strings.TrimSpace(string(line[len(bytes.Fields(line)[0]):])))
		case "element":
			err = r.addElement(words)
		case "property":
			err = r.addProperty(words)
		case "end_header":
			if !hasFormat {
				return errors.New(`the header has no format; add a line such as "format ascii 1.0"`)
			}
			return nil
		}
		if err != nil {
			return fmt.Errorf("line %d: %.100q %w", r.line, line, err)
		}
	}
	return fmt.Errorf("the header has no end_header within %d lines; export the file again", maxHeaderLines)
}

func (r *Reader) setFormat(words []string) error {
	if len(words) < 2 || !slices.Contains([]string{"ascii", "binary_little_endian", "binary_big_endian"}, words[1]) {
		return errors.New("is not a known format; use ascii, binary_little_endian or binary_big_endian")
	}
	r.binary, r.bigEndian = words[1] != "ascii", words[1] == "binary_big_endian"
	return nil
}

func (r *Reader) addElement(words []string) error {
	if len(words) == 3 {
		if count, err := strconv.ParseInt(words[2], 10, 64); err == nil && count >= 0 {
			r.Elements, r.left = append(r.Elements, Element{Name: words[1], Count: count}), r.left+min(count, 1<<40)
			return nil
		}
	}
	return errors.New(`needs a name and a count, as in "element vertex 8"`)
}

func (r *Reader) addProperty(words []string) error {
	var p Property
	if len(words) >= 5 && words[1] == "list" && typeNamed(words[2]) != 0 {
		p = Property{words[4], typeNamed(words[3]), typeNamed(words[2])}
	} else if len(words) >= 3 {
		p = Property{Name: words[2], Type: typeNamed(words[1])}
	}
	if p.Type == 0 || len(r.Elements) == 0 {
		return errors.New(`needs a known type and a name, below an element, as in "property float x"`)
	}
	e := &r.Elements[len(r.Elements)-1]
	if len(e.Properties) == maxProperties {
		return fmt.Errorf("passes the limit of %d properties; export fewer", maxProperties)
	}
	if p.Length != 0 {
		e.size = 0
	} else if e.size > 0 || len(e.Properties) == 0 {
		e.size += p.Type.Size()
	}
	e.Properties = append(e.Properties, p)
	return nil
}
