package metadata

import (
	"bytes"
	"encoding/json"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
)

// Schema defines the classes of structural metadata. A nil Schema has none.
type Schema struct {
	Classes map[string]struct {
		Properties decode.Object[definition]
	}
	Enums map[string]struct {
		ValueType string
		Values    []struct {
			Name  string
			Value json.Number
		}
	}
}

// definition is one property of a class.
type definition struct {
	Type, ComponentType, EnumType, Semantic string
	Array, Normalized                       bool
	Count                                   uint32 // of a fixed-length array
	Offset, Scale, NoData                   flat
	Default                                 json.RawMessage
}

// flat is a JSON value with all nesting taken out, each part as text.
type flat []string

func (f *flat) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	for token, err := d.Token(); err == nil; token, err = d.Token() { // the caller has checked the syntax
		switch token := token.(type) {
		case json.Number:
			*f = append(*f, token.String())
		case string:
			*f = append(*f, token)
		}
	}
	return nil
}

// number returns part i, or else a default.
func (f flat) number(i int, otherwise float64) float64 {
	if i < len(f) {
		if x, err := json.Number(f[i]).Float64(); err == nil {
			return x
		}
	}
	return otherwise
}

func (s *Schema) class(name string) decode.Object[definition] {
	if s == nil {
		return nil
	}
	return s.Classes[name].Properties
}

func (d *definition) transformed() bool { return d.Normalized || d.Offset != nil || d.Scale != nil }

// transform returns the value that stored number i of a property stands for.
func (d *definition) transform(stored float64, c scalar.Type, i int) float64 {
	if d.Normalized {
		stored = c.Normalize(stored)
	}
	return d.Offset.number(i, 0) + float64(d.Scale.number(i, 1)*stored)
}

// Entity is the metadata of a tileset, a tile, a content or a group, written in JSON.
type Entity struct {
	Class      string
	Properties decode.Object[json.RawMessage]
}

// Row returns the entity's properties, and the defaults of its class for those that it lacks.
func (e *Entity) Row(s *Schema) (row []stream.Property) {
	if e == nil {
		return nil
	}
	class := s.class(e.Class)
	definitions, given := map[string]definition{}, map[string]bool{}
	for _, p := range class {
		definitions[p.Name] = p.Value
	}
	for _, p := range e.Properties {
		d, parts := definitions[p.Name], flat(nil)
		_ = parts.UnmarshalJSON(p.Value)
		if d.isNoData(len(parts), func(i int) string { return parts[i] }, 64) {
			continue
		}
		value := jsonText(p.Value)
		if component, err := decode.ParseComponent(d.ComponentType); err == nil && d.transformed() {
			value = vector(len(parts), func(i int) string { return decode.Format(d.transform(parts.number(i, 0), component, i), 64) })
		}
		row, given[p.Name] = append(row, stream.Property{Name: p.Name, Value: value}), true
	}
	for _, p := range class {
		if !given[p.Name] && p.Value.Default != nil {
			row = append(row, stream.Property{Name: p.Name, Value: jsonText(p.Value.Default)})
		}
	}
	return row
}

// isNoData reports whether the stored parts of a value are the mark for a missing one.
// Floats are compared at the precision that they are stored in.
func (d *definition) isNoData(count int, part func(i int) string, bits int) bool {
	if count != len(d.NoData) || count == 0 {
		return false
	}
	for i, mark := range d.NoData {
		stored := part(i)
		if d.ComponentType == "FLOAT32" || d.ComponentType == "FLOAT64" {
			mark, stored = decode.Format(d.NoData.number(i, 0), bits), decode.Format(flat{stored}.number(0, 0), bits)
		}
		if mark != stored {
			return false
		}
	}
	return true
}
