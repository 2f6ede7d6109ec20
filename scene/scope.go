package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/scopes"
)

// Scope describes a world or an interior of its own. All scopes have the same
// universe coordinates, but a camera sees only the one that it is in, and others
// through doorways. The public scope, whose key is "", holds all that no other does.
//
//	Key          the name that cameras, doorways and other scopes know it by
//	Position     of its node, in the universe
//	Environment  its own surroundings
//	Frame        the floating origin that it lives in; zero is SharedFrame
//	Host         the key of an earlier scope, whose frame it shares; "" for the public one
type Scope = core.Scope

// ScopeFrame says which floating origin a scope lives in. Under [origin.None]
// there are no floating origins, and every scope is drawn in plain float32.
type ScopeFrame = core.ScopeFrame

// The frames that a scope can live in.
const (
	SharedFrame = core.SharedFrame // its host's
	OwnFrame    = core.OwnFrame    // its own, which the view's strategy moves
	PinnedFrame = core.PinnedFrame // its own, which stays at the cell corner nearest to its position
)

// AddScope adds a scope, and returns the node that its objects hang from. Removing that
// closes its doorways, and leaves a camera that was in it in the public scope.
func (w *World) AddScope(s Scope) (hp.Transform, error) { return w.core.AddScope(s) }

// ScopeOf returns the key of the scope that a node is in, or "" for the public one.
func (w *World) ScopeOf(node hp.Transform) string { return w.core.ScopeOf(node) }

// Doorway describes a rectangle that joins two scopes. Each is seen through it from
// the other, and [World.Step] changes the scope of a camera that has passed through
// it, and nothing else. In either scope it is open from one side only.
//
//	Front, Back    the keys of the scopes on its +Z side and its -Z side
//	Parent         zero for the top level
//	Pose           of its middle, in the parent's space
//	Width, Height  along its X and its Y, in metres
type Doorway = scopes.Doorway

// AddDoorway joins two scopes, and returns the doorway's node. Removing that closes the doorway.
func (w *World) AddDoorway(d Doorway) (hp.Transform, error) { return scopes.AddDoorway(&w.core, d) }

// Home returns the frame that the last list was made in. That is [View.Frame],
// unless the camera is in a scope that has or shares another.
func (v *View) Home() origin.Home {
	if v.world == nil {
		return origin.Home{}
	}
	return v.frames.Home(v.lister.scope)
}
