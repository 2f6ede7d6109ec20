package savefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"reflect"
	"slices"
)

// Meshes, materials and the like are saved under the keys in their fields' json tags, which
// are a released format and so never change. Zero fields are left out. Arrays of numbers are
// little-endian and images are PNG, both in base64. What a pointer leads to is a "value"
// record of its own, written once and referred to by its number, so sharing is kept.

type savedValue struct {
	N    int             `json:"n"` // from 1; a value refers only to earlier ones
	Data json.RawMessage `json:"data,omitempty"`
	// Loaded says where the scene has the value. It then has Data only if it was changed in place.
	Loaded json.RawMessage `json:"loaded,omitempty"`
}

// maxImagePixels is the size of a texture of 16,384 pixels a side.
const maxImagePixels = 1 << 28

var imageType = reflect.TypeFor[image.NRGBA]()

// Encoder writes values into a save.
type Encoder struct {
	Records *Records
	// Loaded, if not nil, returns where the scene has what a pointer leads to, or nil if that is not the scene's.
	Loaded  func(pointer any) (source json.RawMessage, changed bool)
	numbers map[any]int // by pointer
}

// Encode returns a value as JSON, and adds a record for each new pointer in it. An error is noted in the records.
func (e *Encoder) Encode(value any) json.RawMessage {
	data, err := json.Marshal(e.tree(reflect.ValueOf(value)))
	e.Records.Note(err)
	return data
}

// tree returns what package json is to write for a value.
func (e *Encoder) tree(v reflect.Value) any {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer:
		return e.number(v)
	case t == imageType:
		var data bytes.Buffer
		e.Records.Note((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, new(v.Interface().(image.NRGBA))))
		return data.Bytes()
	case t.Kind() == reflect.Struct:
		fields := map[string]any{}
		for field, value := range v.Fields() {
			key, err := keyOf(t, field)
			if e.Records.Note(err); key != "" && !value.IsZero() {
				fields[key] = e.tree(value)
			}
		}
		return fields
	case t.Kind() == reflect.Map:
		entries := map[string]any{}
		for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			entries[key.String()] = e.tree(v.MapIndex(key))
		}
		return entries
	case packedSize(t) > 0:
		data, err := binary.Append([]byte{}, binary.LittleEndian, v.Interface())
		e.Records.Note(err)
		return data
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = e.tree(v.Index(i))
		}
		return items
	}
	return v.Interface()
}

func (e *Encoder) number(pointer reflect.Value) int {
	if pointer.IsNil() {
		return 0
	}
	if e.numbers == nil {
		e.numbers = map[any]int{}
	}
	key := pointer.Interface()
	if e.numbers[key] == 0 {
		var saved savedValue
		changed := false
		if e.Loaded != nil {
			saved.Loaded, changed = e.Loaded(key)
		}
		if saved.Loaded == nil || changed {
			saved.Data = e.Encode(pointer.Elem().Interface())
		}
		saved.N = len(e.numbers) + 1
		e.numbers[key] = saved.N
		e.Records.Put("value", saved)
	}
	return e.numbers[key]
}

// packedSize returns the bytes of each item of a slice that holds only numbers, or else 0 or less.
func packedSize(t reflect.Type) int {
	if t.Kind() != reflect.Slice || t.Elem().Kind() == reflect.Pointer || t.Elem().Kind() == reflect.Slice {
		return 0
	}
	return binary.Size(reflect.Zero(t.Elem()).Interface())
}

// Decoder reads what an Encoder wrote.
type Decoder struct {
	values   []savedValue    // by number, less one
	pointers []reflect.Value // likewise, once they are decoded
}

// NewDecoder returns a decoder for the values of a save.
func NewDecoder(r Records) (*Decoder, error) {
	d := new(Decoder)
	err := Each(r, "value", func(saved *savedValue) error {
		if d.values = append(d.values, *saved); saved.N != len(d.values) {
			return errors.New("its value is out of order")
		}
		return nil
	})
	d.pointers = make([]reflect.Value, len(d.values))
	return d, err
}

// Link undoes [Encoder.Loaded], before anything is decoded. find returns the scene's pointer, or nil if it has none
// now. Link changes in place what was so changed, and returns the pointers to that.
func (d *Decoder) Link(find func(source json.RawMessage) any) (changed []any, err error) {
	for i, saved := range d.values {
		if saved.Loaded == nil {
			continue
		}
		pointer := find(saved.Loaded)
		if d.pointers[i] = reflect.ValueOf(pointer); pointer == nil || saved.Data == nil {
			continue
		}
		d.pointers[i].Elem().SetZero()
		if err := d.decode(saved.Data, d.pointers[i].Elem(), i); err != nil {
			return nil, fmt.Errorf("value %d: %w", saved.N, err)
		}
		changed = append(changed, pointer)
	}
	return changed, nil
}

// Decode fills in a value from what Encode returned for it. With no data it stays as it is.
func Decode[T any](d *Decoder, data json.RawMessage, into *T) error {
	return d.decode(data, reflect.ValueOf(into).Elem(), len(d.values))
}

// decode follows references to the values numbered up to last.
func (d *Decoder) decode(data json.RawMessage, v reflect.Value, last int) error {
	switch t := v.Type(); {
	case data == nil:
		return nil
	case t.Kind() == reflect.Pointer:
		return d.decodePointer(data, v, last)
	case t == imageType || packedSize(t) > 0:
		var raw []byte
		if err := json.Unmarshal(data, &raw); err != nil {
			return err
		}
		if t == imageType {
			return decodeImage(raw, v.Addr().Interface().(*image.NRGBA))
		}
		count := len(raw) / packedSize(t)
		v.Set(reflect.MakeSlice(t, count, count))
		_, err := binary.Decode(raw, binary.LittleEndian, v.Interface())
		return err
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		return d.decodeObject(data, v, last)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		var items []json.RawMessage
		err := json.Unmarshal(data, &items)
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, len(items), len(items)))
		}
		for i := 0; i < min(len(items), v.Len()) && err == nil; i++ {
			err = d.decode(items[i], v.Index(i), last)
		}
		return err
	}
	return json.Unmarshal(data, v.Addr().Interface())
}

func (d *Decoder) decodeObject(data json.RawMessage, v reflect.Value, last int) error {
	var entries map[string]json.RawMessage
	err := json.Unmarshal(data, &entries)
	if v.Kind() == reflect.Struct {
		for field, value := range v.Fields() {
			if key, _ := keyOf(v.Type(), field); key != "" && err == nil { // writing refuses a field with no key
				err = d.decode(entries[key], value, last)
			}
		}
		return err
	}
	v.Set(reflect.MakeMap(v.Type()))
	for key, entry := range entries {
		value := reflect.New(v.Type().Elem()).Elem()
		err = cmp.Or(err, d.decode(entry, value, last))
		v.SetMapIndex(reflect.ValueOf(key).Convert(v.Type().Key()), value)
	}
	return err
}

func (d *Decoder) decodePointer(data json.RawMessage, v reflect.Value, last int) error {
	var n int
	if err := json.Unmarshal(data, &n); err != nil || n == 0 {
		return err
	}
	if n < 0 || n > last {
		return fmt.Errorf("it refers to value %d, which does not come before it", n)
	}
	pointer := &d.pointers[n-1]
	if !pointer.IsValid() {
		if d.values[n-1].Data == nil { // the scene no longer has it
			return nil
		}
		*pointer = reflect.New(v.Type().Elem())
		if err := d.decode(d.values[n-1].Data, pointer.Elem(), n-1); err != nil {
			return fmt.Errorf("value %d: %w", n, err)
		}
	}
	if pointer.Type() != v.Type() {
		return fmt.Errorf("it takes value %d for two kinds of thing", n)
	}
	v.Set(*pointer)
	return nil
}

func decodeImage(data []byte, into *image.NRGBA) error {
	const bestRatio = 1032 * 8 // of deflate, for pixels of one bit
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if pixels := int64(size.Width) * int64(size.Height); err != nil || pixels > min(maxImagePixels, bestRatio*int64(len(data))) {
		return cmp.Or(err, fmt.Errorf("it has an image of %dx%d pixels, which is too large", size.Width, size.Height))
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if exact, is := decoded.(*image.NRGBA); is {
		*into = *exact
	} else { // it is opaque
		*into = *image.NewNRGBA(decoded.Bounds())
		draw.Draw(into, into.Rect, decoded, image.Point{}, draw.Src)
	}
	return nil
}
