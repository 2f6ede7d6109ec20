package origin

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrShifting is the delay of a shift that waits for the work of the one before it.
var ErrShifting = errors.New("origin: a shift is still under way")

// Shift is one move of a frame's root.
type Shift struct {
	Frame    *Frame
	From, To Origin

	// Delta is the new root in the old root's coordinates. Unless the root
	// turns, subtracting it keeps a root-relative position in its place.
	Delta mgl64.Vec3

	// NewFromOld maps root-relative coordinates across the shift, turn included.
	NewFromOld hp.Affine
}

// Point returns a root-relative position as it is after the shift.
func (s Shift) Point(p hp.RootPos) hp.RootPos { return hp.NarrowPoint(&s.NewFromOld, widen(p)) }

// User takes part in a frame's shifts. Every field is optional. Users are called
// in the order of registration, and any callback may make any user leave.
type User struct {
	// Ready is asked before a shift. An error delays it, and is what [Frame.Delay] returns.
	Ready func() error

	// Begin is called when the root has just moved.
	Begin func(Shift)

	// Work is called in that update and each later one until it reports that it
	// is done. No other shift begins before then.
	Work func() (done bool)

	// End is called when the work of all users is done.
	End func(Shift)
}

type member struct {
	User
	begun, working, left bool
}

// Register adds a user from the next shift on, until leave is called.
func (f *Frame) Register(u User) (leave func()) {
	m := &member{User: u}
	f.users = append(f.users, m)
	return func() {
		m.left = true
		f.users = without(f.users, m)
	}
}

// without copies the list, which a loop further up the stack may be reading.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}

// OnShift calls fn whenever the root has just moved, until cancel is called.
func (f *Frame) OnShift(fn func(Shift)) (cancel func()) { return f.Register(User{Begin: fn}) }

// Delay returns why the last update held back a change of origin, or nil if it did not.
func (f *Frame) Delay() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.delay
}

type hold struct {
	cause   error
	settled chan struct{}
}

// Hold keeps new shifts from beginning until release is called, as a save that
// spans frames needs. The channel is closed once no shift is under way; from then
// on the origin and every user's data stand still. The frame's own goroutine must
// poll it and not block, since its updates are what ends a shift.
func (f *Frame) Hold(reason string) (settled <-chan struct{}, release func()) {
	h := &hold{errors.New("origin: shifts are held back: " + reason), make(chan struct{})}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.holds = append(f.holds, h); !f.shifting {
		close(h.settled)
	}
	return h.settled, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.holds = without(f.holds, h)
	}
}

// begin is the one place where the root moves. If it may not, begin returns why.
func (f *Frame) begin(from, to Origin, shifts uint64) (delay error) {
	if f.shifting {
		return ErrShifting
	}
	for _, m := range f.users {
		if !m.left && m.Ready != nil {
			if err := m.Ready(); err != nil {
				return err
			}
		}
	}
	newFromOld, err := to.FromOrigin(from)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.holds) > 0 {
		return f.holds[0].cause
	}
	f.shift = Shift{f, from, to, newFromOld.Inverse().Point(mgl64.Vec3{}), newFromOld}
	f.origin, f.shifts, f.shifting, f.adrift = to, shifts, true, false
	return nil
}

// announce tells the users that a shift has begun.
func (f *Frame) announce() {
	for _, m := range f.users {
		m.begun, m.working = true, m.Work != nil
		if !m.left && m.Begin != nil {
			m.Begin(f.shift)
		}
	}
}

// work gives each busy user a turn, and ends the shift once none is busy.
func (f *Frame) work() {
	if !f.shifting {
		return
	}
	for _, m := range f.users {
		if m.working && !m.left {
			m.working = !m.Work()
		}
	}
	if slices.ContainsFunc(f.users, func(m *member) bool { return m.working }) {
		return
	}
	for _, m := range f.users {
		if m.begun && !m.left && m.End != nil {
			m.End(f.shift)
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.shifting = false
	for _, h := range f.holds { // all were made during this shift, or it would not have begun
		close(h.settled)
	}
}
