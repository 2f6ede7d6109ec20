package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// terrain is an endless landscape that is streamed in around a world's cameras.
//
// All views share its data, and each has a root of its own, so the terrain has a
// frame of its own too. That frame goes where the first view under a grid goes,
// and with no such view it is a grid itself. So a slow shift never holds a view
// back, and a strategy that moves in every frame does not rewrite every vertex.
//
// Everything here is measured from the stage, so moving the world changes no vertex.
type terrain struct {
	world         *World
	land          land
	node          hp.Transform // what the chunks in sight hang from
	frame         *origin.Frame
	ground, props grouping
	method        origin.Method
	borders       bool
	bytes         atomic.Int64

	views         []*View
	eyes, wereAt  []mgl64.Vec3 // of the views that may see the terrain: now, and at the last update
	due, realTime bool         // the world has stepped since the last update; the streams do not wait
}

// TerrainStats tells the memory that streamed terrain takes, and the progress of its shift.
type TerrainStats struct {
	Chunks    int     // cells that have data, in both groupings
	Bytes     int64   // of that data, copies included
	Shifting  bool    // some chunks have yet to follow the latest shift
	Progress  float64 // the part that has followed it, from 0 to 1
	Duplicate bool    // chunks are duplicated, and not shifted in place
}

// Terrain returns the state of the terrain, if the scene has any. All views of a world share it.
func (v *View) Terrain() (stats TerrainStats, found bool) {
	t := v.world.terrain
	if t == nil {
		return TerrainStats{}, false
	}
	ground, props := t.ground.chunks.Stats(), t.props.chunks.Stats()
	chunks, behind := ground.Chunks+props.Chunks, ground.Behind+props.Behind
	return TerrainStats{
		Chunks: chunks, Bytes: t.bytes.Load(), Duplicate: t.method.Duplicate,
		Shifting: behind > 0, Progress: 1 - float64(behind)/float64(max(chunks, 1)),
	}, true
}

// SetDuplicate chooses how terrain follows a shift, from the next one on: by duplicating, or in place.
func (w *World) SetDuplicate(duplicate bool) {
	if t := w.terrain; t != nil {
		t.method.Duplicate = duplicate
		for _, g := range t.groupings() {
			_ = g.chunks.SetMethod(t.method) // the budget is unchanged, and patches can be copied
		}
	}
}

func (t *terrain) groupings() [2]*grouping { return [2]*grouping{&t.ground, &t.props} }

// settleTerrain brings the terrain up to date. Only the first view of a frame
// finds anything to do, so no chunk changes under a list that is waiting to be drawn.
func (v *View) settleTerrain() error {
	t := v.world.terrain
	if t == nil {
		return nil
	}
	t.findEyes()
	if !t.due && slices.Equal(t.eyes, t.wereAt) {
		return nil
	}
	t.due, t.wereAt = false, append(t.wereAt[:0], t.eyes...)
	if err := t.update(); err != nil {
		return fmt.Errorf("scene: the terrain: %w", err)
	}
	return nil
}

// findEyes lists the cameras that may see the terrain, the world's own first.
func (t *terrain) findEyes() {
	t.eyes = t.eyes[:0]
	t.addEye(&t.world.Camera)
	for _, v := range t.views {
		if v.Camera != nil {
			t.addEye(v.Camera)
		}
	}
}

func (t *terrain) addEye(c *Camera) {
	w := t.world
	stageFromParent, err := hp.Between(w.stage, c.Parent)
	if eye := stageFromParent.Point(c.Position); err == nil && inRange(eye) && w.joined(c.Scope, "") {
		t.eyes = append(t.eyes, eye) // a view reports a bad camera of its own
	}
}

func (t *terrain) update() error {
	if t.realTime != t.world.RealTime {
		t.realTime = t.world.RealTime
		t.stop()
	}
	if len(t.eyes) > 0 {
		if _, err := t.frame.Update(origin.Focus{Position: t.eyes[0]}); err != nil {
			return err
		}
	}
	return errors.Join(t.ground.update(t), t.props.update(t))
}

// Next is the strategy of the terrain's frame. It rounds a view's root to whole
// metres from the stage, by which a vertex can be moved with no rounding.
func (t *terrain) Next(s origin.State) (hp.Root, error) {
	for _, v := range t.views {
		if o, found := v.gridOrigin(); found && v.Camera == nil {
			return hp.Root{Position: snapped(o.Root.Position.Sub(t.world.Datum()), 1)}, nil
		}
	}
	return origin.Grid{}.Next(s)
}

// gridOrigin returns the view's origin, if that is a cell of a grid over the universe.
func (v *View) gridOrigin() (o origin.Origin, found bool) {
	_, grid := v.frame.Strategy().(origin.Grid)
	o = v.frame.Origin()
	return o, grid && v.rooted && o.Root.Anchor == hp.Transform{}
}

func (*terrain) phase() phase { return scripted }

func (t *terrain) step(w *World, _ float64) error {
	t.due = true
	t.land.liftFlight(w)
	return nil
}

// savedTerrain is all that a save needs, since the chunks follow from the camera.
type savedTerrain struct {
	Duplicate bool `json:"duplicate"`
}

func (t *terrain) keep(*World) ([]byte, error) { return json.Marshal(savedTerrain{t.method.Duplicate}) }

func (t *terrain) restore(w *World, state []byte) error {
	var saved savedTerrain
	err := json.Unmarshal(state, &saved)
	w.SetDuplicate(saved.Duplicate)
	return err
}

// stop ends the streams, and so unloads every chunk.
func (t *terrain) stop() {
	for _, g := range t.groupings() {
		if g.stream != nil {
			g.stream.Close()
			g.stream = nil
		}
	}
}

// Close waits for the loads under way.
func (t *terrain) Close() error {
	t.stop()
	t.world.terrain = nil
	return nil
}
