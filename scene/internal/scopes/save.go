package scopes

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/savefile"
)

// makeRecord stands for a scope or a doorway that the program added.
type makeRecord struct {
	Scope   *core.Scope `json:"scope,omitempty"`
	Removed bool        `json:"removed,omitempty"` // the scope's node is gone, but others may still share its frame
	Doorway *Doorway    `json:"doorway,omitempty"`
	Closed  bool        `json:"closed,omitempty"` // it is the node of a doorway whose scope was removed
}

// joinedRecord says that doorways have joined two scopes. Their frames go on together even if those have closed.
type joinedRecord struct {
	Scope string `json:"scope"`
	Group string `json:"group"`
}

// Records is what a save keeps of scopes and doorways.
func Records() save.Records {
	return save.Records{ListNodes: listNodes, MakeNodes: makeNodes, Read: read}
}

func listNodes(w *save.Writer) {
	for _, scope := range w.World.Scopes {
		if scope.Loaded {
			continue
		}
		if scope.Node.Alive() {
			w.List(scope.Node)
		}
		w.Put("make", makeRecord{Scope: &scope.Scope, Removed: !scope.Node.Alive()})
	}
	ds := core.Find[doorways](w.World)
	if ds == nil {
		return
	}
	left := slices.Clone(ds.left)
	for _, d := range ds.all {
		if !d.loaded && d.closed() {
			left = append(left, d.node)
		} else if !d.loaded {
			w.List(d.node)
			w.Put("make", makeRecord{Doorway: &d.Doorway})
		}
	}
	for _, node := range slices.DeleteFunc(left, hp.Transform.Stale) {
		w.List(node)
		w.Put("make", makeRecord{Closed: true})
	}
	for _, key := range slices.Sorted(maps.Keys(ds.groups)) {
		w.Put("joined", joinedRecord{key, ds.group(key)})
	}
}

func read(r *save.Reader) error {
	return save.Each(r, "joined", func(saved *joinedRecord) error {
		doorwaysOf(r.World).join(saved.Group, saved.Scope)
		return nil
	})
}

func makeNodes(r *save.Reader) error {
	return save.Each(r, "make", func(saved *makeRecord) (err error) {
		var node hp.Transform
		switch {
		case saved.Scope != nil: // one of the scene's with the same key was removed, as its node's record says
			node, err = r.World.ReplaceScope(*saved.Scope)
		case saved.Doorway != nil:
			node, err = AddDoorway(r.World, *saved.Doorway)
		case saved.Closed:
			ds := doorwaysOf(r.World)
			node, err = r.World.AddHidden(hp.Transform{}, hp.Pose{})
			ds.left = append(ds.left, node)
		default:
			return nil
		}
		if err != nil || saved.Removed {
			return cmp.Or(err, node.Remove())
		}
		r.List(node)
		return nil
	})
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
		if (d.loaded || !d.closed()) && !ds.world.Teleported() {
			saved.Places = append(saved.Places, d.now)
		}
	}
	return savefile.Marshal(saved)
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
