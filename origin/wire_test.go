package origin_test

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"runtime"
	"strings"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// wireForms are version 1 of both forms. Every later version must read them.
var wireForms = []struct {
	p            origin.CellPos
	binary, json string
}{
	{
		origin.CellPos{Cell: origin.Cell{4882, 0, -1}, Offset: vec{850.25, 0, float64(float32(0.1))}},
		"14" + "a44c" + "00" + "01" + "00905444" + "00000000" + "cdcccc3d",
		`{"version":1,"cell":["4882","0","-1"],"offset":[850.25,0,0.1],"bits":32}`,
	},
	{
		origin.CellPos{Cell: origin.Cell{math.MaxInt64, math.MinInt64, 1}, Offset: vec{0.1, -2, 0}},
		"18" + "feffffffffffffffff01" + "ffffffffffffffffff01" + "02" + "9a9999999999b93f" + "00000000000000c0" + "0000000000000000",
		`{"version":1,"cell":["9223372036854775807","-9223372036854775808","1"],"offset":[0.1,-2,0],"bits":64}`,
	},
}

func TestWireForms(t *testing.T) {
	for _, c := range wireForms {
		equal(t, "binary", hex.EncodeToString(must(c.p.MarshalBinary())), c.binary)
		equal(t, "JSON", string(must(json.Marshal(c.p))), c.json)
		data := must(hex.DecodeString(c.binary))
		var fromBinary, fromJSON origin.CellPos
		check(fromBinary.UnmarshalBinary(data))
		check(json.Unmarshal([]byte(c.json), &fromJSON))
		for n := range data {
			refused(t, "cut off", fromBinary.UnmarshalBinary(data[:n]), origin.ErrFormat)
		}
		data = append(data, 7)
		refused(t, "too long", fromBinary.UnmarshalBinary(data), origin.ErrFormat)
		equal(t, "from binary", fromBinary, c.p)
		equal(t, "from JSON", fromJSON, c.p)
		equal(t, "allocations", testing.AllocsPerRun(5, func() {
			p, rest, _ := origin.CutCellPos(data)
			equal(t, "rest", len(rest), 1)
			must(p.AppendBinary(data[:0]))
		}), 0)
	}
}

func TestBadWireData(t *testing.T) {
	var p origin.CellPos
	zeros := strings.Repeat("00", 11)
	for _, text := range []string{"24" + zeros + "00000000", "15" + zeros + "00000000", "14" + zeros + "0000c07f", "14" + strings.Repeat("ff", 30)} {
		refused(t, text, p.UnmarshalBinary(must(hex.DecodeString(text))), origin.ErrFormat)
	}
	good := `{"version":1,"cell":[1,2,3],"offset":[4,5,6]}`
	check(p.UnmarshalJSON([]byte(good)))
	for _, edit := range [][2]string{
		{":1", ":2"}, {`"version":1,`, ""}, {"1,2,3", "1,2"}, {"1,2,3", "1,2,3,4"}, {"1,2,3", "1.5,2,3"}, {"1,2,3", "1,2,9223372036854775808"},
		{"6", "1e999"}, {"6", `"NaN"`}, {"6", "6,7"}, {"6]", `1e39],"bits":32`}, {"6]", `6],"bits":16`}, {"}", ""},
	} {
		refused(t, edit[1], p.UnmarshalJSON([]byte(strings.Replace(good, edit[0], edit[1], 1))), origin.ErrFormat)
	}
	equal(t, "position after errors", p, origin.CellPos{Cell: origin.Cell{1, 2, 3}, Offset: vec{4, 5, 6}})
	p.Offset[0] = math.NaN()
	refused(t, "NaN to binary", second(p.MarshalBinary()), hp.ErrNotFinite)
	refused(t, "NaN to JSON", second(p.MarshalJSON()), hp.ErrNotFinite)
}

func TestRoundedStaysInItsCell(t *testing.T) {
	p := origin.CellPos{Offset: vec{1024 - 1e-9, 0.5, -0.1}}.Rounded()
	near(t, "offset", p.Offset, vec{1024, 0.5, -0.1}, 62e-6)
	equal(t, "in the cell", p.Offset[0] < 1024, true)
	equal(t, "bytes", len(must(p.MarshalBinary())), 16)
	equal(t, "beyond float32", origin.CellPos{Offset: vec{1e300}}.Rounded().Offset, vec{1e300})
}

func TestTwoPeersTwoOrigins(t *testing.T) {
	sender, receiver := started(nil), started(nil)
	goTo(sender, 4882*1024)
	goTo(receiver, 4883*1024)
	var buoy origin.CellPos
	check(buoy.UnmarshalBinary(must(must(sender.Origin().Locate(rootPos(850.25, 0, 0))).MarshalBinary())))
	equal(t, "universe", receiver.Lattice().Position(buoy), vec{5_000_018.25})
	equal(t, "root-relative", receiver.Origin().Narrow(buoy), rootPos(-173.75, 0, 0))

	held := receiver.Origin().Narrow(buoy)
	receiver.OnShift(func(s origin.Shift) { held = s.Point(held) })
	check(receiver.Restore(must(sender.MarshalBinary()), hp.Transform{}))
	equal(t, "after loading the sender's save", held, rootPos(850.25, 0, 0))
}

// frugal fails if decode allocates out of proportion to its input.
func frugal(t *testing.T, data []byte, decode func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	decode()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20+64*uint64(len(data)) {
		t.Fatalf("%d bytes allocated for %d of input", used, len(data))
	}
}

func FuzzCellPos(f *testing.F) {
	for _, c := range wireForms {
		f.Add(must(hex.DecodeString(c.binary)))
		f.Add([]byte(c.json))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var p, fromBinary, fromJSON origin.CellPos
		frugal(t, data, func() {
			if p.UnmarshalBinary(data) != nil {
				_ = p.UnmarshalJSON(data) // p stays zero if this fails too
			}
		})
		check(fromBinary.UnmarshalBinary(must(p.MarshalBinary())))
		check(fromJSON.UnmarshalJSON(must(p.MarshalJSON())))
		equal(t, "binary round trip", fromBinary, p)
		equal(t, "JSON round trip", fromJSON, p)
	})
}
