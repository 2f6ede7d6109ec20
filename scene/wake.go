package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// wake records where an object was at evenly spaced times, in float64 in the
// space of one node. Mark n is from time n/rate. Smoke and trails are drawn from it.
type wake struct {
	object, space hp.Transform
	rate          float64
	wakeState
}

// wakeState is what a wake keeps in a save.
type wakeState struct {
	Marks   []mgl64.Vec3 `json:"marks"` // a ring
	First   int64        `json:"first"` // the first mark ever made
	Next    int64        `json:"next"`  // the one to come
	Started bool         `json:"started"`
	Time    float64      `json:"time"`            // of the last step
	At      mgl64.Vec3   `json:"at"`              // where the object was then
	Scope   string       `json:"scope,omitempty"` // and in which
}

const maxMarks = 100_000

func (w *World) newWake(object, space hp.Transform, rate, life float64, settings ...mgl64.Vec3) (wake, error) {
	space = cmp.Or(space, w.stage)
	if !w.owns(object) || !w.owns(space) {
		return wake{}, hp.ErrStale
	}
	if !(rate > 0 && life > 0 && rate*life <= maxMarks) {
		return wake{}, fmt.Errorf("scene: an effect with %v points a second for %v s; make both positive, and at most %d points in all", rate, life, maxMarks)
	}
	for _, v := range settings {
		if !inRange(v) {
			return wake{}, hp.ErrNotFinite
		}
	}
	return wake{object, space, rate, wakeState{Marks: make([]mgl64.Vec3, int(rate*life)+2)}}, nil
}

func (*wake) phase() phase { return following }

func (k *wake) step(w *World, _ float64) error {
	if !k.object.Alive() || !k.space.Alive() {
		return nil // what it left behind fades away
	}
	spaceFromObject, err := hp.Between(k.space, k.object)
	if err != nil {
		return err
	}
	at, due := spaceFromObject.Point(zero), int64(math.Floor(w.time*k.rate))+1
	if !k.Started {
		k.First, k.Next, k.Started = due, due, true
	}
	for serial := max(k.Next, due-int64(len(k.Marks))); serial < due; serial++ {
		// The mark's time lies within this step, so its place does too.
		*k.slot(serial) = at.Add(k.At.Sub(at).Mul(k.age(serial, w.time) / (w.time - k.Time)))
	}
	k.Next, k.Time, k.At, k.Scope = due, w.time, at, w.scopeOf(k.object)
	return nil
}

func (k *wake) spent(w *World) bool {
	return !k.space.Alive() || !k.object.Alive() && w.time-k.Time > float64(len(k.Marks))/k.rate
}

func (k *wake) slot(serial int64) *mgl64.Vec3 {
	size := int64(len(k.Marks))
	return &k.Marks[(serial%size+size)%size]
}

// mark returns a mark from oldest on. Those still to come are where the object is now.
func (k *wake) mark(serial int64) mgl64.Vec3 {
	if serial >= k.Next {
		return k.At
	}
	return *k.slot(serial)
}

func (k *wake) oldest() int64 { return max(k.First, k.Next-int64(len(k.Marks))) }

func (k *wake) age(serial int64, now float64) float64 { return max(now-float64(serial)/k.rate, 0) }

// canvas returns where to paint the wake, and whether it is in the shot's scope.
func (k *wake) canvas(l *lister) (canvas, bool) {
	if !k.space.Alive() || k.Scope != l.scope {
		return canvas{}, false
	}
	return l.canvas(k.space), true
}

func (k *wake) keep(*World) ([]byte, error) { return json.Marshal(k.wakeState) }

func (k *wake) restore(_ *World, data []byte) error {
	var state wakeState
	if err := json.Unmarshal(data, &state); err != nil {
		return err
	}
	if len(state.Marks) != len(k.Marks) || state.First > state.Next {
		return errors.New("an effect in it does not match the scene's")
	}
	k.wakeState = state
	return nil
}
