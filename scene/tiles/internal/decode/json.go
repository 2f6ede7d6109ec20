// Package decode reads what all 3D Tiles formats are made of: JSON, and packed arrays of numbers.
package decode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/textfile"
)

// Text returns JSON as UTF-8, without a byte-order mark or padding.
func Text(data []byte) []byte { return bytes.TrimRight(textfile.Decode(data), "\x00 \t\r\n") }

// IsJSON reports whether data starts like a JSON object.
func IsJSON(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(Text(data[:min(len(data), 4096)])), []byte("{"))
}

// JSON is json.Unmarshal, with errors that give the place in the user's terms.
func JSON[T any](data []byte, into *T) error {
	text := Text(data)
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: %w; the JSON is damaged or cut off, so correct it or copy it again", textfile.Place(text, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: found a JSON %.40s where %s belongs", textfile.Place(text, wrong.Offset), wrong.Value, kindOf(wrong.Type))
	}
	return err
}

func kindOf(t reflect.Type) string {
	if t.Kind() == reflect.Uint32 {
		return "a whole number from 0 to 4,294,967,295"
	}
	return fileformat.JSONKind(t)
}

// Member is one name and value of a JSON object.
type Member[T any] struct {
	Name  string
	Value T
}

// Object is a JSON object that keeps the order of its members.
type Object[T any] []Member[T]

// UnmarshalJSON implements json.Unmarshaler.
func (o *Object[T]) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	if first, err := d.Token(); err != nil || first == nil {
		return err
	} else if first != json.Delim('{') {
		return fmt.Errorf("found %s where a JSON object belongs", textfile.Quote(string(data)))
	}
	for d.More() {
		name, err := d.Token()
		if err != nil {
			return err
		}
		member := Member[T]{Name: fmt.Sprint(name)}
		if err := d.Decode(&member.Value); err != nil {
			return fmt.Errorf("%s has a value of the wrong kind", textfile.Quote(member.Name))
		}
		*o = append(*o, member)
	}
	return nil
}
