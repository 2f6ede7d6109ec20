package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/frames"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/spatial"
)

// View looks at a world through one floating origin. Several views of a world
// may use different strategies at once.
type View struct {
	// Camera, if not nil, is used in place of the world's.
	Camera *Camera
	// RootInUniverse keeps the root in the universe while the camera rides an object, as most
	// engines do. Otherwise the root is attached to that object, and needs no rebase as it moves.
	RootInUniverse bool
	// Storage, if not nil, keeps the positions that are drawn, and implies RootInUniverse.
	// Use a pointer, since a change of storage is found with ==.
	Storage Storage

	world  *core.World
	frames *frames.Set
	edits  uint64        // the world's count of edits to its objects, when last seen
	tether optics.Tether // for Camera
	lister lister
	search spatial.Search
	spaces []hp.Transform // for a search

	portals []*portalLister
	listed  int // how many of them this frame has used
}

// NewView returns a view through the world's camera. A nil strategy means the world's own.
func NewView(w *World, strategy origin.Strategy) (*View, error) {
	if err := usable(w); errors.Is(err, core.ErrZero) {
		return nil, err
	}
	if strategy == nil {
		strategy = w.Strategy
	}
	set, err := frames.New(&w.core, strategy)
	if err != nil {
		return nil, err
	}
	return &View{world: &w.core, frames: set}, nil
}

// Frame returns the view's floating origin: to read its root, change its strategy or hear of its shifts.
func (v *View) Frame() *origin.Frame {
	if v.world == nil {
		return nil
	}
	return v.frames.Frame
}

// Update lets the strategy move the root, and then makes the draw list for a
// picture of the given size in pixels. Unless [World.RealTime] is set, it waits for
// the full detail of what is streamed. The list is valid until the next Update.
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
	return &v.lister.List, nil
}

// Skip is Update for a frame that will not be drawn: it only lets the strategy move the root.
func (v *View) Skip(width, height int) error {
	_, err := v.follow(width, height)
	return err
}

// follow is the origin update, the only place where a rebase happens.
func (v *View) follow(width, height int) (s frameState, err error) {
	if v.world == nil {
		return frameState{}, errors.New("scene: the view is zero; make one with NewView")
	}
	w := v.world
	if err := cmp.Or(w.Usable(), v.checkStorage()); err != nil {
		return frameState{}, err
	}
	v.holdCamera()
	s = frameState{camera: optics.Filled(*cmp.Or(v.Camera, w.Camera)), main: v.Camera == nil, origin: v.frames.Frame, width: width, height: height}
	if s.lens, err = optics.Lens(s.camera, width, height); err != nil {
		return frameState{}, err
	}
	if err := s.enterScope(w, s.camera.Scope); err != nil {
		return frameState{}, err
	}
	nearest, err := v.nearest(&s)
	if err != nil {
		return frameState{}, fmt.Errorf("scene: the camera: %w", err)
	}
	teleported := v.frames.Teleports != w.Teleports
	eye, err := v.eye(&s, teleported)
	if err != nil {
		return frameState{}, fmt.Errorf("scene: the camera: %w", err)
	}
	focus := origin.Focus{
		Anchor: eye.Anchor, Position: eye.Position, Rotation: eye.Rotation,
		Time: w.Time, Teleported: teleported,
		FocalPixels: s.lens.Focal, CornerTan: s.lens.Tan.Len(), Nearest: nearest,
	}
	frame, err := v.frames.Update(focus, s.scope)
	if err != nil {
		return frameState{}, scenefile.SourceOf(w).Explain(err)
	}
	v.frames.Teleports, s.root = w.Teleports, frame.Root()
	s.onGPU = origin.TraitsOf(frame.Strategy()).SubtractOnGPU
	v.rebaseStorage(&s)
	return s, nil
}

// holdCamera leaves the cameras where they were, if what carried them has been removed.
func (v *View) holdCamera() {
	if v.world.HoldCamera(); v.Camera != nil {
		v.world.Hold(v.Camera, &v.tether)
	}
}

// nearest returns a distance that no visible surface is nearer than. Of what is streamed, it knows what the last list drew.
func (v *View) nearest(s *frameState) (float64, error) {
	w := v.world
	if _, err := s.camera.Root().From(w.DatumNode); err != nil {
		return 0, err
	}
	if origin.TraitsOf(v.frames.Frame.Strategy()).IgnoresNearest {
		return s.lens.Near, nil
	}
	limit := s.nearestGround(w)
	for surfaces := range core.All[Raycaster](w).Each {
		limit = min(limit, surfaces.Clearance(s.camera.Root(), s.scope))
	}
	if v.spaces = append(v.spaces[:0], s.space); len(v.lister.Spaces) > 1 {
		v.spaces = append(v.spaces, v.lister.Spaces[1:]...)
	}
	nearest, err := v.search.Nearest(&w.Store, v.spaces, s.camera.Root(), s.lens, limit)
	return max(nearest, s.lens.Near), err
}

// Line adds a guide line, of a constant width in pixels, to the list that Update
// last made. Its ends are relative to the view's root. It is exact under any strategy.
func (v *View) Line(from, to mgl64.Vec3, pixels float64, c color.NRGBA) {
	if l := &v.lister; l.canvas.List != nil {
		l.canvas.Line(l.ViewFromRoot.Point(from), l.ViewFromRoot.Point(to), pixels, c)
	}
}

// Close lets go of what the view streams. The world is left open.
func (v *View) Close() {
	if v.world == nil {
		return
	}
	v.world.Sources.Release(&v.lister.List)
	v.releasePortals(0)
}
