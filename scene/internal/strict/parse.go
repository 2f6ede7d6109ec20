package strict

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// The limits of a file, with every alias written out.
const (
	MaxValues = 5_000_000
	MaxDepth  = 256
)

// Parse reads the one YAML document in data, and checks its size. It takes UTF-8,
// and UTF-16 with a byte order mark.
func Parse(data []byte) (*yaml.Node, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, Place{1, 1}.Errorf("the file is empty; start it with \"version: 1\"")
	} else if err != nil {
		return nil, syntaxError(err)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err)
	} else if err == nil && second.Content[0].Tag != "!!null" {
		return nil, placeOf(&second).Errorf("a second document starts here; remove the \"---\", or move what follows to a file of its own")
	}
	_, err := sizes{}.of(document.Content[0], 0)
	return document.Content[0], err
}

var syntaxMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

func syntaxError(err error) error {
	place, message := Place{1, 1}, err.Error()
	if part := syntaxMessage.FindStringSubmatch(message); part != nil {
		line, _ := strconv.Atoi(part[1]) // 0 if the message names none
		place.Line, message = max(line, 1), part[2]
	}
	return place.Errorf("not valid YAML: %s; from this line on, check the brackets, the quotes and the indentation, which must be spaces", message)
}

// size is how much a node holds once its aliases are written out.
type size struct{ values, depth int }

// sizes remembers the size of each anchor, so that measuring takes linear time.
// One that is still being measured has the zero size.
type sizes map[*yaml.Node]size

func (s sizes) of(n *yaml.Node, depth int) (size, error) {
	at := placeOf(n)
	n = resolve(n)
	total, known := s[n]
	switch {
	case known && total == size{}:
		return size{}, at.Errorf("the alias *%s is inside its own anchor; remove it", n.Anchor)
	case depth+total.depth > MaxDepth:
		return size{}, at.Errorf("nested more than %d deep; flatten the hierarchy", MaxDepth)
	case known:
		return total, nil
	case n.Anchor != "":
		s[n] = size{}
	}
	total = size{1, 1}
	for _, child := range n.Content {
		inner, err := s.of(child, depth+1)
		if err != nil {
			return size{}, err
		}
		total = size{total.values + inner.values, max(total.depth, inner.depth+1)}
		if total.values > MaxValues {
			return size{}, placeOf(child).Errorf("more than %d values once the aliases are written out; use fewer, or repeat: for copies", MaxValues)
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
