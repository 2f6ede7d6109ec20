package origin_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// agree holds a published value to the library, and to an oracle that follows the manual in exact numbers.
func agree[T comparable](t *testing.T, name string, published, library, oracle T) {
	t.Helper()
	if library != published || oracle != published {
		t.Errorf("%s: the file has %v, the library gives %v, and the oracle %v", name, published, library, oracle)
	}
}

func (a exactAxis) corner(k index) *big.Rat {
	if len(a) == 0 {
		return new(big.Rat)
	}
	return a.start(int64(k))
}

// place returns the point some metres from the corner of a cell.
func (a exactAxis) place(from index, metres float64) place {
	switch {
	case math.IsNaN(metres) || math.IsInf(metres, 0):
		return place{Error: true}
	case len(a) == 0:
		return place{Offset: of64(metres)}
	}
	x := plus(a.corner(from), rat(metres))
	k, fits := a.cell(x)
	if !fits {
		return place{Error: true}
	}
	n := int64(len(a))
	return place{Cell: index(k), Offset: of64(min(float(minus(x, a.start(k))), math.Nextafter(a[(k%n+n)%n], 0)))}
}

// span returns the metres from one corner to a point some metres past another.
func (a exactAxis) span(from, to index, metres float64) float64 {
	return float(plus(minus(a.corner(to), a.corner(from)), rat(metres)))
}

func sum(a, b bits64) float64        { return float(plus(rat(a.float()), rat(b.float()))) }
func difference(a, b bits64) float64 { return float(minus(rat(a.float()), rat(b.float()))) }

func single(x float64) bits32 {
	rounded, _ := rat(x).Float32()
	return of32(rounded)
}

func TestVectorsOfCells(t *testing.T) {
	v := readVectors()
	for _, count := range []int{len(v.Locate), len(v.Add), len(v.Subtract), len(v.Narrow), len(v.NarrowCell), len(v.WidenCell), len(v.Shift), len(v.Wire), len(v.RefuseBinary), len(v.RefuseJSON)} {
		equal(t, "every section has cases", count > 0, true)
	}
	for _, c := range v.Locate {
		agree(t, c.Name, c.Want, placeOf(c.axis().lattice().Locate(vec{c.Position.float()})), c.axis().place(0, c.Position.float()))
	}
	for _, c := range v.Add {
		agree(t, c.Name, c.Want, placeOf(c.axis().lattice().Add(c.Start.cellPos(), vec{c.Move.float()})), c.axis().place(c.Start.Cell, sum(c.Start.Offset, c.Move)))
	}
	for _, c := range v.Subtract {
		agree(t, c.Name, c.Want, of64(c.axis().lattice().Sub(c.A.cellPos(), c.B.cellPos())[0]), of64(c.axis().span(c.B.Cell, c.A.Cell, difference(c.A.Offset, c.B.Offset))))
	}
}

func TestVectorsOfNarrowing(t *testing.T) {
	v := readVectors()
	originAt := func(a onAxis, p place) origin.Origin {
		return must(origin.NewFrame(origin.Config{Lattice: a.axis().lattice(), Start: origin.Start{Cell: p.cellPos().Cell, Position: p.cellPos().Offset}})).Origin()
	}
	for _, c := range v.Narrow {
		got := must(hp.Root{Position: vec{c.Root.float()}}.Narrow(vec{c.Position.float()}))
		agree(t, c.Name, c.Want, of32(got.M[0]), single(difference(c.Position, c.Root)))
	}
	for _, c := range v.NarrowCell {
		corner := of64(c.axis().span(c.Origin.Cell, c.Position.Cell, c.Origin.Offset.float()))
		agree(t, c.Name, c.Want, of32(originAt(c.onAxis, c.Origin).Narrow(c.Position.cellPos()).M[0]), single(sum(corner, c.Position.Offset)))
	}
	for _, c := range v.WidenCell {
		fromCorner := difference(of64(float64(c.Position.float())), c.Origin.Offset)
		agree(t, c.Name, c.Want, placeOf(originAt(c.onAxis, c.Origin).Locate(rootPos(c.Position.float(), 0, 0))), c.axis().place(c.Origin.Cell, fromCorner))
	}
}

// next is the oracle for one update.
func (c *shiftVector) next(last shiftResult, focus triple, teleported bool) shiftResult {
	size, margin, squares, to := rat(c.Size.float()), rat(c.Margin.float()), new(big.Rat), focus
	outside := false
	for i := range focus {
		from := minus(rat(focus[i].float()), rat(last.Root[i].float()))
		squares = plus(squares, new(big.Rat).Mul(from, from))
		if axis := (exactAxis{c.Size.float()}); c.Strategy == "grid" {
			outside = outside || plus(from, margin).Sign() < 0 || from.Cmp(plus(size, margin)) > 0
			to[i] = of64(float(axis.corner(axis.place(0, focus[i].float()).Cell)))
		}
	}
	if !teleported && !outside && (c.Strategy == "grid" || squares.Cmp(new(big.Rat).Mul(size, size)) <= 0) {
		to = last.Root
	}
	next := shiftResult{Shifted: to != last.Root, Root: to}
	for i := range to {
		next.Delta[i] = of64(difference(to[i], last.Root[i]))
		next.Point[i] = single(difference(of64(float64(last.Point[i].float())), next.Delta[i]))
	}
	return next
}

func TestVectorsOfShifts(t *testing.T) {
	for _, c := range readVectors().Shift {
		strategy := map[string]origin.Strategy{"grid": origin.Grid{Cell: c.Size.float(), Margin: c.Margin.float()}, "distance": origin.Distance{Threshold: c.Size.float()}}[c.Strategy]
		frame := must(origin.NewFrame(origin.Config{Strategy: strategy}))
		point, oracle := rootPos(c.Point[0].float(), c.Point[1].float(), c.Point[2].float()), shiftResult{Point: c.Point}
		var delta vec
		frame.OnShift(func(s origin.Shift) { point, delta = s.Point(point), s.Delta })
		for i, step := range c.Steps {
			delta, oracle = vec{}, c.next(oracle, step.Focus, step.Teleported || i == 0)
			shifted := must(frame.Update(origin.Focus{Position: step.Focus.vec(), Teleported: step.Teleported}))
			got := shiftResult{shifted, tripleOf(frame.Root().Position), tripleOf(delta), [3]bits32{of32(point.M[0]), of32(point.M[1]), of32(point.M[2])}}
			agree(t, c.Name+", "+step.Name, step.Want, got, oracle)
		}
	}
}

// spelled is the oracle for the binary form.
func (c *wireVector) spelled() string {
	short := !slices.ContainsFunc(c.Offset[:], func(x bits64) bool { return towardZero(x) != x || math.Abs(x.float()) > math.MaxFloat32 })
	data := []byte{map[bool]byte{true: 0x14, false: 0x18}[short]}
	for _, k := range c.Cell {
		n := new(big.Int).Lsh(big.NewInt(int64(k)), 1)
		if k < 0 {
			n.Not(n)
		}
		for ; n.BitLen() > 7; n.Rsh(n, 7) {
			data = append(data, byte(n.Uint64())|128)
		}
		data = append(data, byte(n.Uint64()))
	}
	for _, x := range c.Offset {
		digits := fmt.Sprintf("%016x", uint64(x))
		if short {
			digits = fmt.Sprintf("%08x", uint32(single(x.float())))
		}
		for _, b := range slices.Backward(must(hex.DecodeString(digits))) {
			data = append(data, b)
		}
	}
	return hex.EncodeToString(data)
}

func towardZero(x bits64) bits64 {
	if !(math.Abs(x.float()) <= math.MaxFloat32) {
		return x
	}
	cut, _ := big.NewFloat(x.float()).SetMode(big.ToZero).SetPrec(24).Float64()
	return of64(cut)
}

func TestVectorsOfTheWire(t *testing.T) {
	v := readVectors()
	for _, c := range v.Wire {
		p := origin.CellPos{Cell: origin.Cell{int64(c.Cell[0]), int64(c.Cell[1]), int64(c.Cell[2])}, Offset: c.Offset.vec()}
		agree(t, c.Name, c.Binary, hex.EncodeToString(must(p.MarshalBinary())), c.spelled())
		agree(t, c.Name, c.Rounded, tripleOf(p.Rounded().Offset), triple{towardZero(c.Offset[0]), towardZero(c.Offset[1]), towardZero(c.Offset[2])})
		var fromBinary, fromJSON origin.CellPos
		check(fromBinary.UnmarshalBinary(must(hex.DecodeString(c.Binary))))
		check(json.Unmarshal([]byte(c.JSON), &fromJSON))
		equal(t, c.Name, [2]origin.CellPos{fromBinary, fromJSON}, [2]origin.CellPos{p, p})
		equal(t, c.Name, string(must(json.Marshal(p))), c.JSON)
	}
	for _, c := range v.RefuseBinary {
		refused(t, c.Name, new(origin.CellPos).UnmarshalBinary(must(hex.DecodeString(c.Data))), origin.ErrFormat)
	}
	for _, c := range v.RefuseJSON {
		refused(t, c.Name, json.Unmarshal([]byte(c.Data), new(origin.CellPos)), origin.ErrFormat)
	}
}
