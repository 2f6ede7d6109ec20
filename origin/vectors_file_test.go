package origin_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"

	"example.com/farplane/origin"
)

// vectors is docs/test-vectors.json. Floats are kept as their bits, so that == is exact.
type vectors struct {
	Version int
	Locate  []struct {
		onAxis
		Position bits64
		Want     place
	}
	Add []struct {
		onAxis
		Start, Want place
		Move        bits64
	}
	Subtract []struct {
		onAxis
		A, B place
		Want bits64
	}
	Narrow []struct {
		Name           string
		Root, Position bits64
		Want           bits32
	}
	NarrowCell []struct {
		onAxis
		Origin, Position place
		Want             bits32
	} `json:"narrow_cell"`
	WidenCell []struct {
		onAxis
		Origin, Want place
		Position     bits32
	} `json:"widen_cell"`
	Shift        []shiftVector
	Wire         []wireVector
	RefuseBinary []struct{ Name, Data string } `json:"refuse_binary"`
	RefuseJSON   []struct{ Name, Data string } `json:"refuse_json"`
}

type onAxis struct {
	Name   string
	Widths []bits64
}

// place is one axis of a cell position, or an error.
type place struct {
	Cell   index
	Offset bits64
	Error  bool
}

type shiftVector struct {
	Name, Strategy string
	Size, Margin   bits64
	Point          [3]bits32
	Steps          []shiftStep
}

type shiftStep struct {
	Name       string
	Focus      triple
	Teleported bool
	Want       shiftResult
}

type shiftResult struct {
	Shifted     bool
	Root, Delta triple
	Point       [3]bits32
}

type wireVector struct {
	Name            string
	Cell            [3]index
	Offset, Rounded triple
	Binary, JSON    string
}

func readVectors() (v vectors) {
	file := must(os.Open("../docs/test-vectors.json"))
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	check(decoder.Decode(&v))
	return v
}

type (
	bits64 uint64
	bits32 uint32
	index  int64
	triple [3]bits64
)

func (b *bits64) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*b = bits64(n)
	return err
}

func (b *bits32) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 32)
	*b = bits32(n)
	return err
}

func (k *index) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	*k = index(n)
	return err
}

func (b bits64) String() string { return fmt.Sprintf("%016x (%v)", uint64(b), b.float()) }
func (b bits32) String() string { return fmt.Sprintf("%08x (%v)", uint32(b), b.float()) }

func (b bits64) float() float64 { return math.Float64frombits(uint64(b)) }
func (b bits32) float() float32 { return math.Float32frombits(uint32(b)) }
func (t triple) vec() vec       { return vec{t[0].float(), t[1].float(), t[2].float()} }

func of64(x float64) bits64 { return bits64(math.Float64bits(x)) }
func of32(x float32) bits32 { return bits32(math.Float32bits(x)) }
func tripleOf(v vec) triple { return triple{of64(v[0]), of64(v[1]), of64(v[2])} }

func (a onAxis) axis() (widths exactAxis) {
	for _, width := range a.Widths {
		widths = append(widths, width.float())
	}
	return widths
}

func (p place) cellPos() origin.CellPos {
	return origin.CellPos{Cell: origin.Cell{int64(p.Cell)}, Offset: vec{p.Offset.float()}}
}

func placeOf(p origin.CellPos, err error) place {
	return place{index(p.Cell[0]), of64(p.Offset[0]), err != nil}
}
