// Package terrain is an endless landscape, as a scene.Source: hills, lakes and woods
// that are made as the camera nears them.
//
// It keeps its vertices in float32 against a floating origin, as many engines do, and
// so shows both ways of following a shift: in place, and by duplicating.
package terrain

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/physics"
	"example.com/farplane/scene/stream"
)

// Terrain is one landscape. Its methods are those that a world calls.
//
// All views share its data, and each has a root of its own, so the terrain has a
// frame of its own too. That frame goes where the first view under a grid goes,
// and with no such view it is a grid itself. So a slow shift never holds a view
// back, and a strategy that moves in every frame does not rewrite every vertex.
type Terrain struct {
	land          land
	ground, props layer
	method        origin.Method
	borders       bool

	node     hp.Transform // whose space it is in, once a view has seen it
	frame    *origin.Frame
	follower follower
	due      bool // the world has stepped since the frame was updated
}

func (t *Terrain) layers() [2]*layer { return [2]*layer{&t.ground, &t.props} }

// follower is the strategy of the terrain's frame.
type follower struct {
	root  mgl64.Vec3 // of the first view under a grid
	found bool       // there has been such a view since the last update
}

// Next rounds the view's root to whole metres, by which a vertex can be moved with no rounding.
func (f *follower) Next(s origin.State) (hp.Root, error) {
	if f.found {
		return hp.Root{Position: snapped(f.root, 1)}, nil
	}
	return origin.Grid{}.Next(s)
}

// gridOrigin returns a view's origin, if that is a cell of a grid over the universe.
func gridOrigin(f *origin.Frame) (o origin.Origin, found bool) {
	if f == nil {
		return origin.Origin{}, false
	}
	o = f.Origin()
	return o, origin.TraitsOf(f.Strategy()).OnCells && o.Root.Anchor == hp.Transform{}
}

// local returns a universe position in the terrain's space.
func (t *Terrain) local(universe mgl64.Vec3) mgl64.Vec3 {
	terrainFromUniverse, _ := hp.Between(t.node, hp.Transform{}) // a world calls only a source whose node is alive
	return terrainFromUniverse.Point(universe)
}

// Step lets the next selection shift the chunks.
func (t *Terrain) Step(_, _ float64) error {
	t.due = true
	return nil
}

// Select draws the chunks around a camera. Only the first view of a frame shifts any,
// so that no chunk changes under a list that is waiting to be drawn.
func (t *Terrain) Select(s *stream.Selection) error {
	if t.frame == nil {
		return errors.New("terrain: it is zero; make one with New")
	}
	t.node = s.Node
	o, grid := gridOrigin(s.Origin)
	if grid && (t.due || !t.follower.found) {
		t.follower = follower{t.local(o.Root.Position), true}
	}
	if t.due {
		t.ground.dropUnwanted()
		t.props.dropUnwanted()
		if _, err := t.frame.Update(origin.Focus{Position: s.Eye()}); err != nil {
			return fmt.Errorf("terrain: %w", err)
		}
		t.due, t.follower.found = false, grid
	}
	for _, l := range t.layers() {
		if err := l.choose(s, t.frame.Root().Position); err != nil {
			return fmt.Errorf("terrain: %w", err)
		}
	}
	return nil
}

// HeightAt returns the height of the ground as it is drawn, or of the water over it,
// under a point of the terrain's space. Nothing need be loaded there.
func (t *Terrain) HeightAt(p mgl64.Vec3) float64 { return max(t.land.sampleAt(p).height, 0) }

// HeightField returns the ground, without its water, trees and rocks, for rays and for physics.
func (t *Terrain) HeightField() physics.HeightField {
	field := physics.HeightField{Spacing: t.land.step, Height: func(i, j int64) float64 { return t.land.height(vertex{i, j}) }}
	if t.land.custom == nil {
		field.Ceiling = 1.6 * t.land.peak // more than all the terms of its height can add up to
	}
	return field
}

// Relief returns [Config.Peak].
func (t *Terrain) Relief() float64 { return t.land.peak }

// Stats tells the memory that streamed terrain takes, and the progress of its shift.
type Stats struct {
	Chunks    int     // cells that have data, of ground and of props
	Bytes     int64   // of that data, copies included
	Shifting  bool    // some chunks have yet to follow the latest shift
	Progress  float64 // the part that has followed it, from 0 to 1
	Duplicate bool    // chunks are duplicated, and not shifted in place
}

// Stats returns the present state.
func (t *Terrain) Stats() Stats {
	if t.frame == nil {
		return Stats{}
	}
	ground, props := t.ground.chunks.Stats(), t.props.chunks.Stats()
	chunks, behind := ground.Chunks+props.Chunks, ground.Behind+props.Behind
	return Stats{
		Chunks: chunks, Bytes: t.ground.bytes + t.props.bytes, Duplicate: t.method.Duplicate,
		Shifting: behind > 0, Progress: 1 - float64(behind)/float64(max(chunks, 1)),
	}
}

// SetDuplicate chooses how the chunks follow a shift, from the next one on: by duplicating, or in place.
func (t *Terrain) SetDuplicate(duplicate bool) {
	if t.frame == nil {
		return
	}
	t.method.Duplicate = duplicate
	for _, l := range t.layers() {
		_ = l.chunks.SetMethod(t.method) // the budget is unchanged, and chunks can be copied
	}
}

// savedTerrain is all that a save needs, since the chunks follow from the camera.
type savedTerrain struct {
	Duplicate bool `json:"duplicate"`
}

// SaveName returns the name that saves know a terrain by.
func (*Terrain) SaveName() string { return "terrain" }

// SaveState returns what SetDuplicate last set.
func (t *Terrain) SaveState() ([]byte, error) { return json.Marshal(savedTerrain{t.method.Duplicate}) }

// RestoreState undoes SaveState.
func (t *Terrain) RestoreState(state []byte) error {
	var saved savedTerrain
	err := json.Unmarshal(state, &saved)
	t.SetDuplicate(saved.Duplicate)
	return err
}

// Close unloads every chunk.
func (t *Terrain) Close() error {
	t.ground.dropUnwanted()
	t.props.dropUnwanted()
	return nil
}
