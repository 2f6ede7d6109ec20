package strict

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"
)

// The limits of a file, with every alias written out.
const (
	MaxValues   = 5_000_000
	MaxMappings = 500_000
	MaxDepth    = 256
	MaxText     = 4096 // bytes in one value
)

// Parse reads the one YAML document in data, and checks its size. It takes UTF-8,
// and UTF-16 with a byte order mark.
func Parse(data []byte) (*yaml.Node, error) {
	text, err := plainText(data)
	if err != nil {
		return nil, err
	}
	if err := checkMarks(text); err != nil {
		return nil, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, Place{1, 1}.Errorf("the file is empty; start it with \"version: 1\"")
	} else if err != nil {
		return nil, syntaxError(text, err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(text, err)
	} else if err == nil && second.Content[0].Tag != "!!null" {
		return nil, placeOf(&second).Errorf("a second document starts here; remove the \"---\", or move what follows to a file of its own")
	}
	_, err = sizes{}.of(document.Content[0], 0)
	return document.Content[0], err
}

// checkMarks counts the marks that start a value, so that a file with too many is refused before its tree is made.
func checkMarks(text []byte) error {
	marks := 0
	for i, c := range text {
		if c == ',' || c == ':' || c == '?' || c == '[' || c == '{' || c == '-' && i+1 < len(text) && text[i+1] <= ' ' {
			if marks++; marks > MaxValues {
				return placeAt(text, i).Errorf("more than %d values; use fewer, or repeat: for copies", MaxValues)
			}
		}
	}
	return nil
}

// size is how much a node holds once its aliases are written out.
type size struct{ values, mappings, depth int }

// sizes remembers the size of each anchor, so that measuring takes linear time.
// One that is still being measured has the zero size.
type sizes map[*yaml.Node]size

func (s sizes) of(n *yaml.Node, depth int) (size, error) {
	at := placeOf(n)
	n = resolve(n)
	total, known := s[n]
	switch {
	case known && total == size{}:
		return size{}, at.Errorf("the alias *%.60s is inside its own anchor; remove it", n.Anchor)
	case depth+total.depth > MaxDepth:
		return size{}, at.Errorf("nested more than %d deep; flatten the hierarchy", MaxDepth)
	case len(n.Value) > MaxText:
		return size{}, at.Errorf("a value is longer than %d bytes; shorten it, or close its quotes", MaxText)
	case known:
		return total, nil
	case n.Anchor != "":
		s[n] = size{}
	}
	// A long word takes as long to read as several short ones.
	if total = (size{values: 1 + len(n.Value)/32, depth: 1}); n.Kind == yaml.MappingNode {
		total.mappings = 1
	}
	for _, child := range n.Content {
		inner, err := s.of(child, depth+1)
		if err != nil {
			return size{}, err
		}
		total = size{total.values + inner.values, total.mappings + inner.mappings, max(total.depth, inner.depth+1)}
		if total.values > MaxValues || total.mappings > MaxMappings {
			return size{}, placeOf(child).Errorf("more than %d values, or %d groups of keys, once the aliases are written out; use fewer, or repeat: for copies", MaxValues, MaxMappings)
		}
	}
	if n.Anchor != "" {
		s[n] = total
	}
	return total, nil
}

// Lookup returns the text and the place of a key's value in a mapping.
func Lookup(n *yaml.Node, key string) (text string, at Place, found bool) {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return resolve(n.Content[i+1]).Value, placeOf(n.Content[i+1]), true
		}
	}
	return "", placeOf(n), false
}
