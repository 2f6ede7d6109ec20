package origin_test

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

var oddCells = origin.Config{
	Lattice:  must(origin.NewLattice([]float64{100, 300}, nil, []float64{64})),
	Start:    origin.Start{Position: vec{-150, 0, -32}},
	Boundary: vec{10, 0, 20},
}

func TestRestoredFrameCarriesOnAlike(t *testing.T) {
	var tree hp.Tree
	ship := must(tree.Add(hp.Transform{}, hp.Pose{Position: vec{4e15}}))
	eachStrategy(t, func(t *testing.T, s origin.Strategy) {
		for _, anchor := range []hp.Transform{{}, ship} {
			cfg := oddCells
			cfg.Strategy = s
			first, copied := must(origin.NewFrame(cfg)), started(origin.Timer{Period: 9})
			for frame := range 200 {
				n := float64(frame)
				focus := origin.Focus{Anchor: anchor, Position: vec{5e7 + 7.1*n, 1.7, -n}, Rotation: mgl64.QuatRotate(n, vec{0, 1, 0}), Time: 500 + n/60}
				shifted := must(first.Update(focus))
				if frame == 90 {
					check(copied.Request(origin.Change{}))
					check(copied.Restore(must(first.MarshalBinary()), anchor))
				} else if frame > 90 {
					equal(t, "shifted", must(copied.Update(focus)), shifted)
					equal(t, "origin", copied.Origin(), first.Origin())
					equal(t, "state", string(must(copied.MarshalBinary())), string(must(first.MarshalBinary())))
				}
			}
			equal(t, "strategy", copied.Strategy(), s)
			equal(t, "shifts", copied.Shifts(), first.Shifts())
		}
	})
}

func savedFixture() []byte { return must(os.ReadFile("testdata/frame-v1.bin")) }

func TestVersionOneSaveOpens(t *testing.T) {
	f := started(origin.None{})
	check(f.Restore(savedFixture(), hp.Transform{}))
	equal(t, "origin", f.Origin(), origin.Origin{
		Root: hp.Root{Position: vec{50_000_250, 0, -96}}, Lattice: oddCells.Lattice,
		Cell: origin.Cell{250_001, 0, -2}, Position: oddCells.Start.Position,
	})
	equal(t, "strategy", f.Strategy(), origin.Strategy(origin.Grid{Margin: 5}))
	equal(t, "shifts", f.Shifts(), 1)
}

func TestBadSavesChangeNothing(t *testing.T) {
	f, good := started(nil), savedFixture()
	before := string(must(f.MarshalBinary()))
	for i := range good {
		damaged := slices.Clone(good)
		damaged[i] ^= 0x10
		refused(t, "damaged", f.Restore(damaged, hp.Transform{}), origin.ErrFormat)
		refused(t, "cut off", f.Restore(good[:i], hp.Transform{}), origin.ErrFormat)
	}
	newer := slices.Clone(good)
	newer[4]++
	equal(t, "names the version", strings.Contains(f.Restore(newer, hp.Transform{}).Error(), "version 2"), true)

	var tree hp.Tree
	aboard := started(nil)
	must(aboard.Update(origin.Focus{Anchor: must(tree.Add(hp.Transform{}, hp.Pose{}))}))
	refused(t, "no anchor", f.Restore(must(aboard.MarshalBinary()), hp.Transform{}), nil)

	own := started(strategyFunc(origin.Camera{}.Next))
	refused(t, "a strategy of one's own", f.Restore(must(own.MarshalBinary()), hp.Transform{}), nil)
	check(own.Restore(must(own.MarshalBinary()), hp.Transform{}))

	f.Register(origin.User{Ready: func() error { return errBusy }})
	refused(t, "a user is not ready", f.Restore(good, hp.Transform{}), errBusy)
	equal(t, "state", string(must(f.MarshalBinary())), before)
}

func FuzzRestore(f *testing.F) {
	good := savedFixture()
	f.Add(good[:len(good)-4])
	f.Fuzz(func(t *testing.T, data []byte) {
		data = binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data))
		frame, twin := started(nil), started(nil)
		var err error
		frugal(t, data, func() { err = frame.Restore(data, hp.Transform{}) })
		if err != nil {
			equal(t, "origin after an error", frame.Origin(), twin.Origin())
			return
		}
		check(twin.Restore(must(frame.MarshalBinary()), hp.Transform{}))
		equal(t, "origin", twin.Origin(), frame.Origin())
		if _, err := frame.Update(origin.Focus{Position: vec{-5e7, 1, 3}}); err == nil && !hp.Finite(frame.Root().Position) {
			t.Fatalf("the root is %v", frame.Root())
		}
	})
}
