// Package metadata reads the properties of features, tiles and tilesets: batch tables
// from 3D Tiles 1.0, and structural metadata from 1.1. Values are decoded one row at
// a time, when they are asked for, so that loading a tile spends no time on them.
package metadata

import (
	"bytes"
	"encoding/json"
	"strings"

	"example.com/farplane/scene/stream"
)

// Table holds the properties of numbered features.
type Table interface {
	// Row returns those of one feature. A value that cannot be read says why.
	Row(feature int) []stream.Property
}

// maxElements bounds how much of an array is turned into text.
const maxElements = 256

// list writes count elements in brackets.
func list(count int, element func(i int) string) string {
	parts := make([]string, min(count, maxElements))
	for i := range parts {
		parts[i] = element(i)
	}
	if count > maxElements {
		parts = append(parts, "...")
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// vector is list, but writes a lone element bare.
func vector(width int, element func(i int) string) string {
	if width == 1 {
		return element(0)
	}
	return list(width, element)
}

// jsonText writes a string bare, and any other value as JSON on one line.
func jsonText(value json.RawMessage) string {
	var text string
	if bytes.HasPrefix(value, []byte(`"`)) && json.Unmarshal(value, &text) == nil {
		return text
	}
	var line bytes.Buffer
	_ = json.Compact(&line, value) // it has been parsed once already
	return line.String()
}

func unreadable(err error) string { return "(unreadable: " + err.Error() + ")" }
