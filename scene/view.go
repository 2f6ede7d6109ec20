package scene

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
)

// View looks at a world through one floating origin. Several views of a world
// may use different strategies at once.
type View struct {
	// Camera, if not nil, is used in place of the world's.
	Camera *Camera

	world  *World
	frame  *origin.Frame
	jumps  uint64 // the world's teleports, when last seen
	lister lister
	probe  search
	rooted bool // the frame has had an update

	homes   *origin.Scopes // the frame, and one for each scope that has its own
	housed  []housing      // one for each of the world's scopes
	portals []*portalLister
	listed  int // how many of them this frame has used
}

// NewView returns a view through the world's camera. A nil strategy means the world's own.
func NewView(w *World, strategy origin.Strategy) (*View, error) {
	if strategy == nil {
		strategy = w.Strategy
	}
	frame, err := origin.NewFrame(origin.Config{Strategy: strategy})
	if err != nil {
		return nil, err
	}
	v := &View{world: w, frame: frame, homes: origin.NewScopes(frame), jumps: w.jumps}
	if t := w.terrain; t != nil {
		t.views = append(t.views, v)
	}
	return v, nil
}

// Frame returns the view's floating origin: to read its root, change its strategy or hear of its shifts.
func (v *View) Frame() *origin.Frame { return v.frame }

// Update lets the strategy move the root, and then makes the draw list for a
// picture of the given size in pixels. The list is valid until the next Update.
func (v *View) Update(width, height int) (*drawlist.List, error) {
	s, err := v.follow(width, height)
	if err != nil {
		return nil, err
	}
	if err := v.lister.fill(v.world, s); err != nil {
		return nil, err
	}
	if err := v.listPortals(); err != nil {
		return nil, err
	}
	return &v.lister.list, nil
}

// Skip is Update for a frame that will not be drawn: it only lets the strategy move the root.
func (v *View) Skip(width, height int) error {
	_, err := v.follow(width, height)
	return err
}

// follow is the origin update, the only place where a rebase happens.
func (v *View) follow(width, height int) (s shot, err error) {
	w := v.world
	if w.closed {
		return shot{}, errClosed
	}
	s = shot{camera: cmp.Or(v.Camera, &w.Camera).filled(), width: width, height: height}
	if s.lens, err = s.camera.lens(width, height); err != nil {
		return shot{}, err
	}
	if err := w.enterScope(&s, s.camera.Scope); err != nil {
		return shot{}, err
	}
	nearest, err := v.probe.nearest(w, &s)
	if err != nil {
		return shot{}, fmt.Errorf("scene: the camera: %w", err)
	}
	focus := origin.Focus{
		Anchor: s.camera.Parent, Position: s.camera.Position, Rotation: s.camera.Rotation,
		Time: w.time, Teleported: v.jumps != w.jumps,
		FocalPixels: s.lens.focal, CornerTan: s.lens.tan.Len(), Nearest: nearest,
	}
	frame, err := v.updateFrames(focus, s.scope)
	if err != nil {
		return shot{}, err
	}
	v.jumps, v.rooted, s.root = w.jumps, true, frame.Root()
	_, s.onGPU = frame.Strategy().(origin.Eye)
	return s, v.settleTerrain()
}

// Close stops what the view streams. The world is left open.
func (v *View) Close() {
	if t := v.world.terrain; t != nil {
		t.views = slices.DeleteFunc(t.views, func(other *View) bool { return other == v })
	}
}
