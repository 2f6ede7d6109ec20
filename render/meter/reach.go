package meter

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// dryRun flies a strategy in a straight line, with no world and no picture. All that the
// strategy is told of the view, such as the nearest surface, stays as it was at the start.
type dryRun struct {
	frame *origin.Frame
	focus origin.Focus
	step  mgl64.Vec3 // a metre of the flight, in the anchor's space
	speed float64    // metres a second
}

const (
	// noLimit is the distance in metres past which a strategy is taken never to rebase.
	noLimit = 1e29
	// leastSpeed stands in for a camera at rest, in metres a second.
	leastSpeed = 1e-9
)

// startDryRun teleports to the focus, and then to where that put the root. From
// there a diagonal crosses a grid's cell from one corner to the other.
func startDryRun(s origin.Strategy, focus origin.Focus, direction mgl64.Vec3, speed float64) (dryRun, error) {
	frame, err := origin.NewFrame(origin.Config{Strategy: s})
	if err != nil {
		return dryRun{}, err
	}
	focus.Teleported = true
	if _, err := frame.Update(focus); err != nil {
		return dryRun{}, err
	}
	d := dryRun{frame, focus, direction.Mul(1 / metres(focus.Anchor, direction)), max(speed, leastSpeed)}
	root, err := d.root()
	if err != nil {
		return dryRun{}, err
	}
	d.focus.Position = root.Position
	_, err = frame.Update(d.focus)
	d.focus.Teleported = false
	return d, err
}

// metres returns the length of a vector of a living node's space.
func metres(space hp.Transform, v mgl64.Vec3) float64 {
	stretch, _ := hp.Root{Anchor: space}.From(space)
	return stretch.Vector(v).Len()
}

// root returns the present root, in the focus's space.
func (d *dryRun) root() (hp.Root, error) {
	if root := d.frame.Root(); root.Anchor != d.focus.Anchor {
		return root.Attach(d.focus.Anchor)
	}
	return d.frame.Root(), nil
}

// ahead returns the focus some metres further on.
func (d *dryRun) ahead(distance float64) origin.Focus {
	f := d.focus
	f.Position, f.Time = f.Position.Add(d.step.Mul(distance)), f.Time+distance/d.speed
	return f
}

// leg flies on to the next rebase. It returns how far the camera got with the old root, or +Inf if it never rebases.
func (d *dryRun) leg() (length float64, err error) {
	now := d.frame.Origin()
	rootFromAnchor, err := now.Root.From(d.focus.Anchor)
	stays := func(distance float64) bool {
		if err != nil {
			return false
		}
		f := d.ahead(distance)
		var next hp.Root
		next, err = d.frame.Strategy().Next(origin.State{Focus: f, Origin: now, Distance: rootFromAnchor.Point(f.Position).Len(), Elapsed: distance / d.speed})
		return next == now.Root
	}
	moved := 1e-6
	for ; stays(moved); length, moved = moved, 2*moved {
		if moved > noLimit {
			return math.Inf(1), nil
		}
	}
	for length > 0 && moved > length*(1+1e-4) {
		if middle := (length + moved) / 2; stays(middle) {
			length = middle
		} else {
			moved = middle
		}
	}
	if err == nil {
		d.focus = d.ahead(moved * (1 + 1e-6)) // the frame's own sums round otherwise
		_, err = d.frame.Update(d.focus)
	}
	return length, err
}

// farthestRoots returns the roots that a strategy lets fall farthest from a camera that flies at a speed,
// the farthest first. Their positions are from the camera. There are none if it sets no limit.
func farthestRoots(s origin.Strategy, focus origin.Focus, speed float64) (roots []hp.Root, err error) {
	reach := 0.0
	for i := range 27 { // toward the faces, edges and corners of a cube
		direction := mgl64.Vec3{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}
		if direction == (mgl64.Vec3{}) {
			continue
		}
		root, limited, err := farthestRoot(s, focus, direction, speed)
		if err != nil || !limited {
			return nil, err
		}
		roots, reach = append(roots, root), max(reach, root.Position.Len())
	}
	roots = slices.DeleteFunc(roots, func(r hp.Root) bool { return r.Position.Len() < reach/2 })
	// Each coordinate is rounded by itself, so their sum counts for more than the length.
	sum := func(r hp.Root) float64 {
		return math.Abs(r.Position[0]) + math.Abs(r.Position[1]) + math.Abs(r.Position[2])
	}
	slices.SortStableFunc(roots, func(a, b hp.Root) int { return cmp.Compare(sum(b), sum(a)) })
	return roots, nil
}

// farthestRoot is farthestRoots for one direction.
func farthestRoot(s origin.Strategy, focus origin.Focus, direction mgl64.Vec3, speed float64) (farthest hp.Root, limited bool, err error) {
	const legs = 3
	d, err := startDryRun(s, focus, direction, speed)
	if err != nil {
		return farthest, false, err
	}
	for range legs {
		root, err := d.root()
		if err != nil {
			return farthest, false, err
		}
		start := root.Position.Sub(d.focus.Position)
		length, err := d.leg()
		if err != nil || math.IsInf(length, 1) {
			return farthest, false, err
		}
		for _, root.Position = range [...]mgl64.Vec3{start, start.Sub(d.step.Mul(length))} {
			if root.Position.Len() >= farthest.Position.Len() {
				farthest = root
			}
		}
	}
	return farthest, true, nil
}

// reachOf returns how many metres the farthest of some roots is from the camera, or +Inf if there are none.
func reachOf(roots []hp.Root, anchor hp.Transform) (reach float64) {
	if len(roots) == 0 {
		return math.Inf(1)
	}
	for _, root := range roots {
		reach = max(reach, metres(anchor, root.Position))
	}
	return reach
}

// straightRate returns a strategy's rebases for each metre of a straight flight, at 60 frames a second.
func straightRate(s origin.Strategy, focus origin.Focus, direction mgl64.Vec3, speed float64) (float64, error) {
	const legs = 32
	d, err := startDryRun(s, focus, direction, speed)
	if err == nil {
		_, err = d.leg() // the first may be cut short
	}
	flown := 0.0
	for i := 0; i < legs && err == nil && !math.IsInf(flown, 1); i++ {
		var length float64
		length, err = d.leg()
		flown += max(length, speed*tick)
	}
	return legs / flown, err
}
