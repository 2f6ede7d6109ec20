// Package scopes has the doorways between a world's scopes, and the keys and the records of both.
package scopes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
)

// Doorway describes a rectangle that joins two scopes.
type Doorway struct {
	Front  string       `json:"Front"`  // the key of the scope on its +Z side
	Back   string       `json:"Back"`   // and on its -Z side
	Parent hp.Transform `json:"-"`      // zero for the top level
	Pose   hp.Pose      `json:"-"`      // of its middle, in the parent's space
	Width  float64      `json:"Width"`  // along its X
	Height float64      `json:"Height"` // along its Y
}

type doorway struct {
	Doorway
	node        hp.Transform
	front, back hp.Transform // the nodes of its scopes
	loaded      bool         // the scene made it, so a save knows it by its order
	was         mgl64.Vec3   // the camera at the last step, in the node's space
	now         mgl64.Vec3
}

// doorways is the system that takes the camera from scope to scope.
type doorways struct {
	world  *core.World
	all    []*doorway
	left   []hp.Transform    // the nodes of the program's doorways that closed with a scope; objects may still hang from them
	groups map[string]string // a union-find forest of the scopes that doorways have joined
	scope  string            // the camera's at the last step
	known  int               // how many of the doorways were there at the last step
}

// AddDoorway joins two scopes, and returns the doorway's node. Removing that closes the doorway.
func AddDoorway(w *core.World, d Doorway) (hp.Transform, error) {
	if err := cmp.Or(w.Usable(), w.CheckScope(d.Front), w.CheckScope(d.Back)); err != nil {
		return hp.Transform{}, err
	}
	if d.Front == d.Back {
		return hp.Transform{}, fmt.Errorf("a doorway has scope %q on both sides; name two scopes", d.Front)
	}
	if !(min(d.Width, d.Height) > 0 && max(d.Width, d.Height) <= geom.MaxLength) {
		return hp.Transform{}, fmt.Errorf("a doorway is %v m by %v m; use finite lengths above zero", d.Width, d.Height)
	}
	node, err := w.AddHidden(d.Parent, d.Pose)
	if err != nil {
		return hp.Transform{}, err
	}
	ds := doorwaysOf(w)
	ds.all = append(ds.all, &doorway{Doorway: d, node: node, front: w.ScopeNode(d.Front), back: w.ScopeNode(d.Back), loaded: !w.Loaded})
	ds.join(d.Front, d.Back)
	return node, nil
}

// doorwaysOf adds the system if there is none.
func doorwaysOf(w *core.World) *doorways {
	ds := core.Find[doorways](w)
	if ds == nil {
		ds = &doorways{world: w, groups: map[string]string{}}
		w.Extend(core.Following, ds)
	}
	return ds
}

func (ds *doorways) join(front, back string) {
	if front, back = ds.group(front), ds.group(back); front != back {
		ds.groups[back] = front
	}
}

// group returns one key for all the scopes that can be reached from one.
func (ds *doorways) group(key string) string {
	next, found := ds.groups[key]
	if !found {
		return key
	}
	root := ds.group(next)
	if root != next {
		ds.groups[key] = root
	}
	return root
}

// Joined reports whether two scopes are the same, or a chain of doorways was made between them.
func Joined(w *core.World, a, b string) bool {
	ds := core.Find[doorways](w)
	return a == b || ds != nil && ds.group(a) == ds.group(b)
}

func (d *doorway) closed() bool {
	return !d.node.Alive() || d.front.Stale() || d.back.Stale()
}

// from returns what lies through the doorway from a scope, and the sign of Z on that
// scope's side. The sign is 0 if the doorway is closed, or not in that scope.
func (d *doorway) from(key string) (beyond string, side float64) {
	switch {
	case d.closed():
	case key == d.Front:
		return d.Back, 1
	case key == d.Back:
		return d.Front, -1
	}
	return "", 0
}

// Nearest returns the metres to the nearest doorway of a scope. Nothing that is seen through one is nearer.
func Nearest(w *core.World, focus origin.Focus, key string) float64 {
	ds, least := core.Find[doorways](w), math.Inf(1)
	for i := 0; ds != nil && i < len(ds.all); i++ {
		d := ds.all[i]
		if _, side := d.from(key); side != 0 {
			viewFromDoor, _ := hp.Root{Anchor: focus.Anchor, Position: focus.Position}.From(d.node)
			half := mgl64.Vec3{d.Width / 2, d.Height / 2, 0}
			if distance := (&hp.Box{Min: half.Mul(-1), Max: half}).Distance(&viewFromDoor); distance < least {
				least = max(distance, doorwayGap)
			}
		}
	}
	return least
}

func (ds *doorways) Step(_, _ float64) error {
	w := ds.world
	c := w.Camera
	for _, d := range ds.all {
		doorFromParent, _ := hp.Between(d.node, c.Parent) // a view reports a stale parent, and from a stale doorway
		d.was, d.now = d.now, doorFromParent.Point(c.Position)
	}
	// A flight writes the whole camera anew in each step, with the scope that it began in.
	if ds.known > 0 && !w.Teleported() && !w.ScopeRemoved(ds.scope) && (c.Scope == ds.scope || !w.CameraFree()) {
		c.Scope = ds.walk(ds.scope)
	}
	ds.all = slices.DeleteFunc(ds.all, func(d *doorway) bool {
		if !d.loaded && d.closed() {
			ds.left = slices.DeleteFunc(append(ds.left, d.node), hp.Transform.Stale)
		}
		return !d.loaded && d.closed()
	})
	ds.scope, ds.known = c.Scope, len(ds.all)
	return nil
}

// walk follows the camera's last move through each doorway on its way, and returns the scope where it ends.
func (ds *doorways) walk(key string) string {
	for past := 0.0; ; {
		first, next := math.Inf(1), key
		for _, d := range ds.all[:ds.known] {
			beyond, side := d.from(key)
			if share, crossed := d.crossing(side); crossed && share >= past && share < first {
				first, next = share, beyond
			}
		}
		if next == key {
			return key
		}
		key, past = next, math.Nextafter(first, 2)
	}
}

// crossing returns how far along its last move the camera left one side through the opening.
func (d *doorway) crossing(side float64) (share float64, crossed bool) {
	if !(d.was[2]*side >= 0 && d.now[2]*side < 0) {
		return 0, false
	}
	share = d.was[2] / (d.was[2] - d.now[2])
	at := d.was.Add(d.now.Sub(d.was).Mul(share))
	return share, math.Abs(at[0]) <= d.Width/2 && math.Abs(at[1]) <= d.Height/2
}
