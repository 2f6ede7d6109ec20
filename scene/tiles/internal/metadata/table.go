package metadata

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
)

// PropertyTable is structural metadata in binary columns, from a glTF file or a subtree.
// Decode its JSON, and then call Bind.
type PropertyTable struct {
	Class      string
	Count      uint32
	Properties map[string]column

	schema *Schema
	views  map[uint32][]byte
}

type column struct {
	Values, ArrayOffsets, StringOffsets *uint32 // buffer views
	ArrayOffsetType, StringOffsetType   string
	Offset, Scale                       flat
}

// Views copies the buffer views of a file, each once, so that the file itself can be freed.
type Views struct {
	Read  func(view int) ([]byte, error)
	Bytes int64 // copied so far

	copies map[uint32][]byte
}

// maxViewBytes bounds the copies, since views may overlap.
const maxViewBytes = 1 << 29

// Bind gives the table its schema and its data.
func (t *PropertyTable) Bind(s *Schema, views *Views) error {
	if s.class(t.Class) == nil && len(t.Properties) > 0 {
		return fmt.Errorf("the schema lacks the class %s", textfile.Quote(t.Class))
	}
	if views.copies == nil {
		views.copies = map[uint32][]byte{}
	}
	t.schema, t.views = s, views.copies
	for name, c := range t.Properties {
		for _, view := range [...]*uint32{c.Values, c.ArrayOffsets, c.StringOffsets} {
			if view == nil || t.views[*view] != nil {
				continue
			}
			data, err := views.Read(int(*view))
			if views.Bytes += int64(len(data)); views.Bytes > maxViewBytes {
				err = fmt.Errorf("the metadata passes the limit of %d MiB", maxViewBytes>>20)
			}
			if err != nil {
				return fmt.Errorf("property %s: %w", textfile.Quote(name), err)
			}
			t.views[*view] = bytes.Clone(data)
		}
	}
	return nil
}

// Row implements Table. It leaves out a value that is marked as missing and has no default.
func (t *PropertyTable) Row(feature int) (row []stream.Property) {
	if t == nil || feature < 0 || int64(feature) >= int64(t.Count) {
		return nil
	}
	for _, p := range t.schema.class(t.Class) {
		value, err := t.text(p, feature)
		switch {
		case err == nil:
		case !errors.Is(err, errNoData):
			value = unreadable(err)
		case p.Value.Default != nil:
			value = jsonText(p.Value.Default)
		default:
			continue
		}
		row = append(row, stream.Property{Name: p.Name, Value: value})
	}
	return row
}

// Numbers returns a row's value of the property with the given semantic, or nil
// unless there is one and it is made of count numbers.
func (t *PropertyTable) Numbers(semantic string, row, count int) []float64 {
	if t == nil || int64(row) >= int64(t.Count) {
		return nil
	}
	for _, p := range t.schema.class(t.Class) {
		if p.Value.Semantic != semantic {
			continue
		}
		v, err := t.locate(p, row)
		if err != nil || v.count*v.width != count || v.numbers.Len() != count {
			return nil
		}
		numbers := make([]float64, count)
		for i := range numbers {
			numbers[i] = v.transform(v.numbers.At(i), v.numbers.Component, i)
		}
		return numbers
	}
	return nil
}

var errNoData = errors.New("no data")

// value is one row of one column.
type value struct {
	definition
	count, width int                // of elements, and of the parts of each
	part         func(i int) string // as stored
	numbers      decode.Array       // empty unless it is numeric
}

func (t *PropertyTable) text(p decode.Member[definition], row int) (string, error) {
	v, err := t.locate(p, row)
	if err != nil {
		return "", err
	}
	part := v.part
	if v.transformed() && v.numbers.Len() > 0 {
		part = func(i int) string { return decode.Format(v.transform(v.numbers.At(i), v.numbers.Component, i), 64) }
	}
	element := func(e int) string { return vector(v.width, func(i int) string { return part(e*v.width + i) }) }
	if v.Array {
		return list(v.count, element), nil
	}
	return element(0), nil
}

func (t *PropertyTable) locate(p decode.Member[definition], row int) (v value, err error) {
	c := t.Properties[p.Name]
	if c.Values == nil {
		return v, errNoData
	}
	v.definition, v.width = p.Value, 1
	if c.Offset != nil {
		v.Offset = c.Offset
	}
	if c.Scale != nil {
		v.Scale = c.Scale
	}
	first, count := uint64(row), uint64(1)
	if v.Array && v.Count > 0 {
		first, count = first*uint64(v.Count), uint64(v.Count)
	} else if v.Array {
		offsets, err := t.offsets(c.ArrayOffsets, c.ArrayOffsetType, first, 1)
		if err != nil {
			return v, err
		}
		first, count = uint64(offsets.At(0)), uint64(offsets.At(1)-offsets.At(0))
	}
	data := t.views[*c.Values]
	if v.Type != "STRING" && first+count > 8*uint64(len(data)) {
		return v, errors.New("its data is cut off")
	}
	switch v.count = int(count); v.Type {
	case "BOOLEAN":
		v.part = func(i int) string { return strconv.FormatBool(decode.Bit(data, first+uint64(i))) }
	case "STRING":
		err = t.locateStrings(&v, &c, first)
	default:
		err = t.locateNumbers(&v, data, first)
	}
	if err == nil && v.isNoData(v.count*v.width, v.part, max(32, 8*v.numbers.Component.Size())) {
		err = errNoData
	}
	return v, err
}

func (t *PropertyTable) locateStrings(v *value, c *column, first uint64) error {
	data := t.views[*c.Values]
	offsets, err := t.offsets(c.StringOffsets, c.StringOffsetType, first, uint64(v.count))
	if err == nil && offsets.At(v.count) > float64(len(data)) {
		err = errors.New("its data is cut off")
	}
	v.part = func(i int) string { return string(data[int(offsets.At(i)):int(offsets.At(i+1))]) }
	return err
}

func (t *PropertyTable) locateNumbers(v *value, data []byte, first uint64) (err error) {
	enum, componentName := t.schema.Enums[v.EnumType], v.ComponentType
	if v.Type == "ENUM" {
		componentName = cmp.Or(enum.ValueType, "UINT16")
	} else if v.width, err = decode.Width(v.Type); err != nil {
		return err
	}
	component, err := decode.ParseComponent(componentName)
	if err != nil {
		return err
	}
	v.numbers, err = decode.Slice(data, first*uint64(v.width*component.Size()), uint64(v.count)*uint64(v.width), component)
	numbers := v.numbers
	v.part = func(i int) string {
		text := numbers.Text(i)
		for _, e := range enum.Values {
			if e.Value.String() == text {
				return e.Name
			}
		}
		return text
	}
	return err
}

// offsets returns the count+1 offsets that bound count items, and checks that they rise.
func (t *PropertyTable) offsets(view *uint32, typeName string, first, count uint64) (decode.Array, error) {
	component, err := decode.ParseComponent(cmp.Or(typeName, "UINT32"))
	if err != nil || view == nil {
		return decode.Array{}, cmp.Or(err, errors.New("it lacks its offsets"))
	}
	offsets, err := decode.Slice(t.views[*view], first*uint64(component.Size()), count+1, component)
	for i, last := 0, 0.0; i < offsets.Len(); i, last = i+1, offsets.At(i) {
		if !(offsets.At(i) >= last && offsets.At(i) <= 8*maxViewBytes) {
			return decode.Array{}, errors.New("its offsets are out of order or out of range")
		}
	}
	return offsets, err
}
