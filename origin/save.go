package origin

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// A save is the magic, a version byte, a saveHead, the inner borders of the three
// axes, the strategy's text, and the CRC-32 of all that. Numbers are little-endian.
const (
	saveMagic   = "FPLF"
	saveVersion = 1
)

type saveHead struct {
	Shifts                    uint64
	MovedAt                   float64
	Cell                      Cell
	CellPosition              mgl64.Vec3
	RootPosition              mgl64.Vec3
	RootRotation              mgl64.Quat
	OriginPosition, Boundary  mgl64.Vec3
	AxisLength                [3]float64
	AxisBorders               [3]uint16
	FocusAttached, RootOnNode bool
	Teleported, Locked, Home  bool
}

// MarshalBinary returns the frame's state for [Frame.Restore]: its origin, cells,
// count of shifts and built-in strategy, with a version and a checksum. Users,
// trackers, holds and a waiting request are not part of it.
func (f *Frame) MarshalBinary() ([]byte, error) {
	if !f.made() {
		return nil, errNoFrame
	}
	o, universe := f.origin, hp.Transform{}
	if o.Root.Anchor != universe && o.Root.Anchor != f.anchor {
		o = atRoot(f.lastSeen, o.Lattice, f.cells.position) // Restore is given only the focus's anchor
	}
	head := saveHead{
		Shifts: f.shifts, MovedAt: f.movedAt,
		Cell: o.Cell, CellPosition: o.Position, RootPosition: o.Root.Position, RootRotation: o.Root.Rotation,
		OriginPosition: f.cells.position, Boundary: f.cells.boundary,
		FocusAttached: f.anchor != universe, RootOnNode: o.Root.Anchor != universe,
		Teleported: f.teleported, Locked: f.locked, Home: f.focusHome,
	}
	var tail []byte
	for i, a := range f.cells.lattice.axes {
		head.AxisLength[i], head.AxisBorders[i] = a.length, uint16(a.count()-1)
		tail = append(tail, a.inner...)
	}
	data, err := binary.Append(append([]byte(saveMagic), saveVersion), binary.LittleEndian, head)
	if err != nil {
		return nil, err
	}
	data = append(append(data, tail...), builtInText(f.strategy)...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// builtInText returns the text that parses to s, or "" for a user's own strategy.
func builtInText(s Strategy) string {
	if named, ok := s.(fmt.Stringer); ok {
		if parsed, err := Parse(named.String()); err == nil && parsed == s {
			return named.String()
		}
	}
	return ""
}

// Restore gives the frame the state that [Frame.MarshalBinary] returned, bit for
// bit, and drops any waiting request. The anchor is the node that the focus was
// in, or zero. If the save was made under a strategy of your own, set that first.
//
// If the root moves, users see an ordinary shift, though [Frame.Shifts] becomes
// the saved count. Whatever would delay that shift is returned as the error: try
// again after an update. If Restore returns an error it has changed nothing.
func (f *Frame) Restore(data []byte, anchor hp.Transform) error {
	switch {
	case !f.made():
		return errNoFrame
	case f.pinned:
		return ErrPinned
	case f.updating:
		return errReentered
	}
	s, err := readSave(data)
	if err != nil {
		return err
	}
	if err := s.bind(f.strategy, anchor); err != nil {
		return err
	}
	f.updating = true
	defer func() { f.updating = false }()

	from, _, adrift := f.relativeTo(s.anchor)
	moves := adrift || !sameRoot(from.Root, s.origin.Root) || from.Lattice == s.origin.Lattice && !from.samePlace(s.origin)
	if moves {
		if err := f.begin(from, s.origin, s.Shifts); err != nil {
			return fmt.Errorf("origin: cannot restore yet: %w", err)
		}
	}
	f.mu.Lock()
	f.cells, f.origin, f.shifts, f.request, f.delay = s.cells, s.origin, s.Shifts, nil, nil
	f.mu.Unlock()
	f.strategy, f.anchor = s.strategy, s.anchor
	f.movedAt, f.teleported, f.locked, f.focusHome = s.MovedAt, s.Teleported, s.Locked, s.Home
	for _, t := range f.trackers {
		t.home = false
	}
	f.noteRoot()
	if moves {
		f.announce()
		f.work()
	}
	return nil
}

// save is a decoded and checked state.
type save struct {
	saveHead
	strategy Strategy // nil for a user's own, until bind
	cells    layout
	anchor   hp.Transform
	origin   Origin
}

// unseal checks a save's magic, version and checksum, and returns what they enclose.
func unseal(data []byte) ([]byte, error) {
	body, isSave := bytes.CutPrefix(data, []byte(saveMagic))
	switch {
	case !isSave:
		return nil, unreadable("this is not a saved frame")
	case len(body) < 5:
		return nil, unreadable("the saved frame is cut off; load an earlier save")
	case body[0] != saveVersion:
		return nil, unreadable("the saved frame has version %d and this program reads version %d; update the program", body[0], saveVersion)
	}
	if end := len(data) - 4; crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, unreadable("the saved frame is cut off or damaged; load an earlier save")
	}
	return body[1 : len(body)-4], nil
}

func readSave(data []byte) (s save, err error) {
	body, err := unseal(data)
	if err != nil {
		return save{}, err
	}
	if err := s.decode(body); err != nil {
		return save{}, unreadable("the saved frame is damaged: %w", err)
	}
	return s, nil
}

func (s *save) decode(body []byte) error {
	n, err := binary.Decode(body, binary.LittleEndian, &s.saveHead)
	if err != nil {
		return err
	}
	body = body[n:]
	s.cells = layout{position: s.OriginPosition, boundary: s.Boundary}
	for i := range s.cells.lattice.axes {
		n := 8 * int(s.AxisBorders[i])
		if n > len(body) {
			return errors.New("its cell widths are cut off")
		}
		a := axis{s.AxisLength[i], string(body[:n])}
		if !a.sound() {
			return errors.New("its cell widths are out of range")
		}
		s.cells.lattice.axes[i], body = a, body[n:]
	}
	if len(body) > 1000 {
		return errors.New("its strategy's name is too long")
	} else if len(body) > 0 {
		if s.strategy, err = Parse(string(body)); err != nil {
			return err
		}
	}
	if !hp.Finite(s.CellPosition) || !hp.Finite(mgl64.Vec3{s.MovedAt}) {
		return hp.ErrNotFinite
	}
	s.origin = Origin{Root: hp.Root{Position: s.RootPosition, Rotation: s.RootRotation}, Cell: s.Cell, Position: s.CellPosition}
	_, err = s.origin.oriented()
	return errors.Join(err, s.cells.check())
}

// sound reports whether newAxis could have made a.
func (a axis) sound() bool {
	if !a.divided() {
		return a.inner == ""
	}
	for i := range a.count() {
		// A width is the difference of two rounded borders, so allow it some play.
		if width := a.width(i); !(width >= minLength/4 && width <= 2*maxLength) {
			return false
		}
	}
	return a.count() <= maxWidths
}

// bind supplies what a save cannot hold: a user's own strategy, and the anchor.
func (s *save) bind(present Strategy, anchor hp.Transform) (err error) {
	if s.strategy == nil {
		if builtInText(present) != "" {
			return errors.New("origin: the frame was saved under a strategy that is not built in; set it before restoring")
		}
		s.strategy = present
	}
	if s.FocusAttached {
		if !anchor.Alive() {
			return errors.New("origin: the frame was saved while its focus was in a node; pass that node, alive, as the anchor")
		}
		s.anchor = anchor
	}
	if s.RootOnNode {
		s.origin.Root.Anchor = s.anchor
	}
	s.origin.Lattice = s.cells.latticeFor(s.strategy)
	s.origin, err = s.origin.oriented()
	return err
}
