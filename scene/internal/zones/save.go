package zones

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// Saved is all that the system keeps in a save. Its keys are a released format.
type Saved struct {
	Physics physics.Snapshot          `json:"physics"`
	Bodies  []savedBody               `json:"bodies"`
	Player  *playerState              `json:"player,omitempty"`
	Crates  [maxCrates]physics.BodyID `json:"crates"`
	Camera  cameraState               `json:"camera"`
	Jumped  bool                      `json:"jumped"` // the camera was teleported since the last step

	// Spaces says what each zone number stands for. The first saves had none, and number them as loading the scene does.
	Spaces  []savedSpace `json:"spaces,omitempty"`
	LastTag uint64       `json:"last_tag,omitempty"`

	// What the program added.
	Solids      []savedSolid `json:"solids,omitempty"`
	Gravity     *mgl64.Vec3  `json:"gravity,omitempty"`
	PlayerAdded bool         `json:"player_added,omitempty"`
}

type (
	savedBody struct {
		ID    physics.BodyID  `json:"id"`
		Shown physics.State   `json:"shown"`
		Node  json.RawMessage `json:"node,omitempty"` // if the program added it
	}
	savedSpace struct {
		Node   json.RawMessage `json:"node,omitempty"` // none for the world, or for a node that the save leaves out
		Parent physics.ZoneID  `json:"parent,omitempty"`
		Zone   Zone            `json:"zone,omitzero"`
		Added  bool            `json:"added,omitempty"`
		ByHand bool            `json:"by_hand,omitempty"`
	}
	savedSolid struct {
		Node  json.RawMessage `json:"node"`
		Owner json.RawMessage `json:"owner,omitempty"`
		Tag   uint64          `json:"tag"`
		Mesh  bool            `json:"mesh,omitempty"`
	}
)

// SaveName returns the name that saves know the system by.
func (*System) SaveName() string { return "zones" }

// SaveState returns the state of physics and, if the world asks for it, what the program added.
func (z *System) SaveState() ([]byte, error) {
	if err := z.refresh(); err != nil {
		return nil, err
	}
	if err := z.followBodies(); err != nil {
		return nil, err
	}
	added := z.world.Status().SaveAdded
	saved := Saved{Physics: z.Sim.Snapshot(), Camera: z.cameraState, Jumped: z.world.Teleported(), LastTag: z.lastTag}
	for _, b := range z.bodies {
		body := savedBody{ID: b.ID, Shown: b.Shown}
		if added && b.added {
			body.Node = z.key(b.Object())
		}
		saved.Bodies = append(saved.Bodies, body)
	}
	if p := z.player; p != nil {
		saved.Player, saved.PlayerAdded = &p.playerState, added && p.added
		for i, crate := range p.crates {
			if crate != nil && crate.Object().Alive() {
				saved.Crates[i] = crate.ID
			}
		}
	}
	for i := range z.spaces {
		s := &z.spaces[i]
		space := savedSpace{Node: z.key(s.node), Parent: s.parentID, ByHand: s.byHand}
		if added || !s.added {
			space.Zone, space.Added = s.Zone, s.added
		}
		saved.Spaces = append(saved.Spaces, space)
	}
	if added {
		z.saveAdded(&saved)
	} else if slices.ContainsFunc(saved.states(), func(s physics.State) bool { return z.spaces[s.Zone].added }) {
		return nil, errors.New("a body or the camera is in a zone that the program added; set World.SaveAdded, or put the zone in the scene file")
	}
	return json.Marshal(saved)
}

func (z *System) saveAdded(saved *Saved) {
	if z.gravityAdded {
		saved.Gravity = z.gravity
	}
	for _, s := range z.solids {
		if !s.added {
			continue
		}
		if key := z.key(s.node); key != nil {
			saved.Solids = append(saved.Solids, savedSolid{key, z.key(s.owner), s.tag, s.asMesh})
		}
	}
}

// key returns nil for the universe, and for a node that the save does not hold.
func (z *System) key(node hp.Transform) json.RawMessage {
	if key, listed := z.world.Key(node); listed && node.Alive() {
		return key
	}
	return nil
}

// node returns a living node.
func (z *System) node(key json.RawMessage) (hp.Transform, bool) {
	node, found := z.world.Node(key)
	return node, found && z.objects.Has(node)
}

// longestLag is the most seconds that physics may be from the clock in a save. It has to catch up tick by tick.
const longestLag = 600

// RestoreState undoes SaveState, in a world whose nodes have been restored.
func (z *System) RestoreState(data []byte) error {
	var saved Saved
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	if math.Abs(float64(saved.Physics.Tick)/physics.Rate-z.world.Time()) > longestLag {
		return errors.New("its physics and its clock disagree")
	}
	if err := z.restoreLayout(&saved); err != nil {
		return err
	}
	if saved.Player != nil && saved.Player.Thrown < 0 || slices.ContainsFunc(saved.states(), func(s physics.State) bool {
		return s.Zone < 0 || int(s.Zone) >= z.nest.Len() || !hp.Finite(s.Position)
	}) {
		return errors.New("a body or the camera is in a zone that the scene does not have")
	}
	if z.player == nil && saved.PlayerAdded {
		z.player = &Player{system: z, added: true}
	}
	if err := z.restoreBodies(&saved); err != nil {
		return err
	}
	z.cameraState = saved.Camera
	if z.watched, z.parent = true, z.camera.Parent; saved.Jumped {
		z.world.Jump()
	}
	if z.player != nil {
		z.player.claimCamera()
	}
	if err := z.refresh(); err != nil {
		return err
	}
	for _, b := range z.bodies {
		if err := b.pose(); err != nil {
			return err
		}
	}
	return nil
}

// restoreLayout starts physics anew, with each zone under the number that the save has for it, even if its node is gone.
func (z *System) restoreLayout(saved *Saved) (err error) {
	if saved.Spaces != nil {
		if err := z.restoreSpaces(saved.Spaces); err != nil {
			return err
		}
	}
	for _, s := range saved.Solids {
		if node, found := z.node(s.Node); found {
			owner, _ := z.node(s.Owner)
			z.putSolid(node, cmp.Or(owner, node), s.Tag, s.Mesh)
		}
	}
	if z.lastTag = max(z.lastTag, saved.LastTag); saved.Gravity != nil {
		z.SetGravity(*saved.Gravity)
	}
	z.pollSpaces()
	if z.nest, err = z.describe(z.spaces); err != nil {
		return err
	}
	if z.stale = true; z.Sim != nil {
		z.Sim.Close()
	}
	return z.start(z.nest)
}

func (z *System) restoreSpaces(saved []savedSpace) error {
	if len(saved) == 0 {
		return errors.New("it lists no zones")
	}
	next := newLayout(z.spaces[physics.World])
	for _, from := range saved[1:] {
		s := space{watch: watch{node: new(hp.Tree).At(math.MaxUint32)}} // stale
		if node, found := z.node(from.Node); found && next.ids[node] == 0 {
			if s.node = node; z.ids[node] != 0 {
				s = z.spaces[z.ids[node]]
			}
			s.Zone, s.added, s.byHand, next.ids[node] = from.Zone, from.Added, from.ByHand, physics.ZoneID(len(next.spaces))
		}
		s.parentID = from.Parent
		next.spaces = append(next.spaces, s)
	}
	z.layout = next
	return nil
}

// restoreBodies finds the object of each saved body. Those that have none are left out.
func (z *System) restoreBodies(saved *Saved) error {
	p, loaded := z.player, z.bodies
	z.bodies = nil
	clear(z.bodyOf)
	var walker physics.BodyID
	if p != nil && saved.Player != nil {
		p.playerState, walker = *saved.Player, saved.Player.Walker.ID
	}
	shapes := map[physics.BodyID]physics.Body{}
	for _, b := range saved.Physics.Bodies {
		shapes[b.ID] = b.Body
	}
	if _, has := shapes[walker]; walker != 0 && !has {
		return errors.New("its player is not among its bodies")
	}
	slices.SortFunc(saved.Bodies, func(a, b savedBody) int { return cmp.Compare(a.ID, b.ID) })
	for _, from := range saved.Bodies {
		crate := slices.Index(saved.Crates[:], from.ID)
		b := &Body{system: z, added: true}
		object, found := z.node(from.Node)
		// The scene makes its bodies in the same order each time, so they have the same IDs.
		if i, same := slices.BinarySearchFunc(loaded, from.ID, compareID); same {
			b, object, found = loaded[i], loaded[i].Object(), loaded[i].Object().Alive()
		} else if !found && crate >= 0 && p != nil {
			var err error
			if object, err = p.addCrateObject(crate); err != nil {
				return err
			}
			found = true
		}
		if shape, has := shapes[from.ID]; found && has && from.ID != walker && z.bodyOf[object] == nil && z.bodyWith(from.ID) == nil {
			b.posed.node, b.size, b.bodyState = object, max(shape.Radius, shape.Height/2), bodyState{from.ID, from.Shown}
			if z.bodies, z.bodyOf[object] = append(z.bodies, b), b; crate >= 0 && p != nil {
				p.crates[crate] = b
			}
		}
	}
	saved.Physics.Bodies = slices.DeleteFunc(saved.Physics.Bodies, func(b physics.SavedBody) bool { return b.ID != walker && z.bodyWith(b.ID) == nil })
	return z.Sim.Restore(saved.Physics)
}

// states lists where the camera, the bodies and the walker are drawn.
func (saved *Saved) states() []physics.State {
	states := []physics.State{saved.Camera.Seen}
	for _, b := range saved.Bodies {
		states = append(states, b.Shown)
	}
	if saved.Player != nil {
		states = append(states, saved.Player.Walker.Shown)
	}
	return states
}
