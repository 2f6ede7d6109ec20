package content

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// tables are the parts of a b3dm, i3dm or pnts tile. Its methods read the feature
// table. After an error, which err keeps, they return zero values.
type tables struct {
	semantics map[string]json.RawMessage
	binary    []byte
	decoded   map[string]decode.Array // semantics that were compressed
	batch     *metadata.Batch         // nil if there is none
	extra     []uint32                // the header's words after the four lengths
	body      []byte
	err       error
}

func (r *reader) split(data []byte, headerSize int) (*tables, error) {
	tile, words, err := header(data, headerSize)
	if err != nil {
		return nil, err
	}
	var parts [4][]byte
	// Before 1.0, a b3dm had a shorter header. Where its JSON or GLB is read as a length, that is huge.
	endsAt := func(word int) bool {
		return string(tile[:4]) == "b3dm" && int64(words[word]) > int64(len(tile)) && (byte(words[word]) == '{' || byte(words[word]) == 'g')
	}
	if endsAt(2) {
		headerSize, words = 20, []uint32{0, 0, words[1], 0}
	} else if endsAt(3) {
		headerSize, words = 24, []uint32{0, 0, words[0], words[1]}
	}
	rest := tile[headerSize:]
	for i := range parts {
		if int64(words[i]) > int64(len(rest)) {
			return nil, fmt.Errorf("byte %d: a table declares %d bytes, but %d are left; the file is damaged or cut off", 12+4*i, words[i], len(rest))
		}
		parts[i], rest = rest[:words[i]], rest[words[i]:]
	}
	t := &tables{binary: parts[1], extra: words[4:], body: rest}
	if len(decode.Text(parts[0])) > 0 {
		if err := decode.JSON(parts[0], &t.semantics); err != nil {
			return nil, fmt.Errorf("the feature table: %w", err)
		}
	}
	if len(decode.Text(parts[2])) > 0 {
		t.batch = &metadata.Batch{JSON: bytes.Clone(parts[2]), Binary: bytes.Clone(parts[3])} // so that the file can be freed
		r.ExtraBytes += int64(len(parts[2]) + len(parts[3]))
	}
	return t, nil
}

func (t *tables) fail(semantic string, err error) {
	if t.err == nil && err != nil {
		t.err = fmt.Errorf("the feature table's %s: %w", semantic, err)
	}
}

func (t *tables) has(semantic string) bool { return t.semantics[semantic] != nil }

// array returns count numbers from the binary body, or none if the table lacks the semantic.
func (t *tables) array(semantic string, count int, component scalar.Type) (a decode.Array) {
	if !t.has(semantic) || t.err != nil {
		return a
	}
	if a, ok := t.decoded[semantic]; ok {
		if a.Len() != count {
			t.fail(semantic, fmt.Errorf("the compressed data has %d numbers, not %d", a.Len(), count))
			return decode.Array{}
		}
		return a
	}
	var ref struct {
		ByteOffset    uint32
		ComponentType string
	}
	err := decode.JSON(t.semantics[semantic], &ref)
	if err == nil && semantic == "BATCH_ID" {
		component, err = decode.ParseComponent(cmp.Or(ref.ComponentType, "UNSIGNED_SHORT"))
	}
	if err == nil {
		a, err = decode.Slice(t.binary, uint64(ref.ByteOffset), uint64(count), component)
	}
	t.fail(semantic, err)
	return a
}

// global returns a value for the whole tile, which is in the JSON or in the binary body. It is zeros if there is none.
func (t *tables) global(semantic string, width int, component scalar.Type) []float64 {
	numbers, text := make([]float64, width), t.semantics[semantic]
	switch {
	case text == nil:
	case text[0] == '{':
		a := t.array(semantic, width, component)
		for i := range a.Len() {
			numbers[i] = a.At(i)
		}
	case text[0] == '[':
		t.fail(semantic, decode.JSON(text, &numbers))
	default:
		numbers = numbers[:1]
		t.fail(semantic, decode.JSON(text, &numbers[0]))
	}
	if len(numbers) != width {
		t.fail(semantic, fmt.Errorf("it has %d numbers and needs %d", len(numbers), width))
		return make([]float64, width)
	}
	return numbers
}

func (t *tables) vector(semantic string) mgl64.Vec3 {
	return mgl64.Vec3(t.global(semantic, 3, scalar.Float32))
}

// count returns the required number of points or instances.
func (t *tables) count(semantic string, limit int) int {
	n := t.global(semantic, 1, scalar.Uint32)[0]
	if !t.has(semantic) {
		t.fail(semantic, errMissing)
	} else if n != math.Trunc(n) || n < 0 || n > float64(limit) {
		t.fail(semantic, fmt.Errorf("it is %s; use a whole number up to the limit of %d", decode.Format(n, 64), limit))
	}
	if t.err != nil {
		return 0
	}
	return int(n)
}

var errMissing = errors.New("it is missing")

// positions returns a function that gives each position in the tile's space.
func (t *tables) positions(count int) func(i int) mgl64.Vec3 {
	offset, scale := t.vector("RTC_CENTER"), mgl64.Vec3{1, 1, 1}
	values := t.array("POSITION", 3*count, scalar.Float32)
	if !t.has("POSITION") {
		for _, needed := range [...]string{"POSITION_QUANTIZED", "QUANTIZED_VOLUME_OFFSET", "QUANTIZED_VOLUME_SCALE"} {
			if !t.has(needed) && count > 0 {
				t.fail(needed, fmt.Errorf("%w, and so is POSITION", errMissing))
			}
		}
		values = t.array("POSITION_QUANTIZED", 3*count, scalar.Uint16)
		offset, scale = offset.Add(t.vector("QUANTIZED_VOLUME_OFFSET")), t.vector("QUANTIZED_VOLUME_SCALE").Mul(1.0/65535)
	}
	return func(i int) mgl64.Vec3 {
		return mgl64.Vec3{offset[0] + scale[0]*values.At(3*i), offset[1] + scale[1]*values.At(3*i+1), offset[2] + scale[2]*values.At(3*i+2)}
	}
}

// directions returns a function that gives each unit vector, plain or else oct-encoded, or nil if there are none.
func (t *tables) directions(count int, plain, oct string, component scalar.Type) func(i int) mgl64.Vec3 {
	if t.has(plain) {
		values := t.array(plain, 3*count, scalar.Float32)
		return func(i int) mgl64.Vec3 { return vectorAt(values, i) }
	}
	if !t.has(oct) {
		return nil
	}
	values := t.array(oct, 2*count, component)
	return func(i int) mgl64.Vec3 {
		x, y := 2*component.Normalize(values.At(2*i))-1, 2*component.Normalize(values.At(2*i+1))-1
		z := 1 - math.Abs(x) - math.Abs(y)
		if z < 0 { // the lower half of the octahedron is folded outwards
			x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
		}
		return mgl64.Vec3{x, y, z}.Normalize()
	}
}

func vectorAt(a decode.Array, i int) mgl64.Vec3 {
	return mgl64.Vec3{a.At(3 * i), a.At(3*i + 1), a.At(3*i + 2)}
}
