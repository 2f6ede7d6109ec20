package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
)

// Doorway describes a rectangle that joins two scopes. Each is seen through it from
// the other, and [World.Step] changes the scope of a camera that has passed through
// it, and nothing else. In either scope it is open from one side only.
type Doorway struct {
	Front, Back   string       // the keys of the scopes on its +Z side and its -Z side
	Parent        hp.Transform // zero for the top level
	Pose          hp.Pose      // of its middle, in the parent's space
	Width, Height float64      // along its X and its Y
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
	world  *World
	all    []*doorway
	groups map[string]string // a union-find forest of the scopes that doorways have joined
	scope  string            // the camera's at the last step
	known  int               // how many of the doorways were there at the last step
}

// AddDoorway joins two scopes, and returns the doorway's node. Removing that closes the doorway.
func (w *World) AddDoorway(d Doorway) (hp.Transform, error) {
	if err := errors.Join(w.checkScope(d.Front), w.checkScope(d.Back)); err != nil {
		return hp.Transform{}, err
	}
	if d.Front == d.Back {
		return hp.Transform{}, fmt.Errorf("a doorway has scope %q on both sides; name two scopes", d.Front)
	}
	if !(min(d.Width, d.Height) > 0 && max(d.Width, d.Height) <= geom.MaxLength) {
		return hp.Transform{}, fmt.Errorf("a doorway is %v m by %v m; use finite lengths above zero", d.Width, d.Height)
	}
	node, err := w.store.AddHidden(d.Parent, d.Pose, &spatial.Appearance{})
	if err != nil {
		return hp.Transform{}, err
	}
	ds := find[doorways](w)
	if ds == nil {
		ds = &doorways{world: w, groups: map[string]string{}}
		_, err = w.AddSystem(Following, ds)
	}
	ds.add(&doorway{Doorway: d, node: node, front: w.scopeNode(d.Front), back: w.scopeNode(d.Back), loaded: w.baseline == nil})
	return node, err
}

func (ds *doorways) add(d *doorway) {
	ds.all = append(ds.all, d)
	if front, back := ds.group(d.Front), ds.group(d.Back); front != back {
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

// joined reports whether two scopes are the same, or a chain of doorways was made between them.
func (w *World) joined(a, b string) bool {
	ds := find[doorways](w)
	return a == b || ds != nil && ds.group(a) == ds.group(b)
}

// from returns what lies through the doorway from a scope, and the sign of Z on that
// scope's side. The sign is 0 if the doorway is closed, or not in that scope.
func (d *doorway) from(key string) (beyond string, side float64) {
	switch {
	case d.node.Stale() || d.front.Stale() || d.back.Stale():
	case key == d.Front:
		return d.Back, 1
	case key == d.Back:
		return d.Front, -1
	}
	return "", 0
}

// nearest returns the metres to the nearest doorway of a scope. Nothing that is seen through one is nearer.
func (ds *doorways) nearest(focus origin.Focus, key string) float64 {
	least := math.Inf(1)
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
	c := &w.Camera
	for _, d := range ds.all {
		doorFromParent, _ := hp.Between(d.node, c.Parent) // a view reports a stale parent, and from a stale doorway
		d.was, d.now = d.now, doorFromParent.Point(c.Position)
	}
	// A flight writes the whole camera anew in each step, with the scope that it began in.
	if ds.known > 0 && !w.Teleported() && !w.scopeRemoved(ds.scope) && (c.Scope == ds.scope || !w.cameraFree()) {
		c.Scope = ds.walk(ds.scope)
	}
	ds.all = slices.DeleteFunc(ds.all, func(d *doorway) bool { return !d.loaded && !d.node.Alive() })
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

// savedDoorways is the camera as of the last step.
type savedDoorways struct {
	Scope  string       `json:"scope"`
	Places []mgl64.Vec3 `json:"places"` // in the space of each doorway that had seen it; none after a teleport
}

func (*doorways) SaveName() string { return "doorways" }

func (ds *doorways) SaveState() ([]byte, error) {
	saved := savedDoorways{Scope: ds.scope}
	for _, d := range ds.all[:ds.known] {
		if (d.loaded || ds.world.SaveAdded && d.node.Alive()) && !ds.world.Teleported() {
			saved.Places = append(saved.Places, d.now)
		}
	}
	return json.Marshal(saved)
}

func (ds *doorways) RestoreState(state []byte) error {
	var saved savedDoorways
	if err := json.Unmarshal(state, &saved); err != nil {
		return err
	}
	ds.scope, ds.known = saved.Scope, min(len(saved.Places), len(ds.all))
	for i, d := range ds.all[:ds.known] {
		d.now = saved.Places[i]
	}
	return nil
}
