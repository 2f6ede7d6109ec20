package scene

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// savedZones is all that the zones keep in a save. Its keys are a released format.
type savedZones struct {
	Physics physics.Snapshot          `json:"physics"`
	Bodies  []bodyState               `json:"bodies"`
	Player  *playerState              `json:"player,omitempty"`
	Crates  [maxCrates]physics.BodyID `json:"crates"`
	Camera  cameraState               `json:"camera"`
	Jumped  bool                      `json:"jumped"` // the camera was teleported since the last step
}

func (*zoneSystem) SaveName() string { return "zones" }

func (z *zoneSystem) SaveState() ([]byte, error) {
	w := z.world
	if err := z.refresh(w); err != nil {
		return nil, err
	}
	saved := savedZones{Physics: z.sim.Snapshot(), Camera: z.cameraState, Jumped: w.Teleported()}
	for _, b := range z.bodies {
		saved.Bodies = append(saved.Bodies, b.bodyState)
	}
	if p := z.player; p != nil {
		saved.Player = &p.playerState
		for i, crate := range p.crates {
			if crate != nil && crate.node.Alive() {
				saved.Crates[i] = crate.ID
			}
		}
	}
	if slices.ContainsFunc(saved.states(), func(s physics.State) bool { return z.spaces[s.Zone].added }) {
		return nil, errors.New("a body or the camera is in a zone that the program added, which a save cannot hold; put the zone in the scene file")
	}
	return json.Marshal(saved)
}

func (z *zoneSystem) RestoreState(data []byte) error {
	w := z.world
	var saved savedZones
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	if err := z.refresh(w); err != nil {
		return err
	}
	if err := z.checkSaved(&saved); err != nil {
		return err
	}
	var walker physics.BodyID
	if p := z.player; p != nil && saved.Player != nil {
		p.playerState, walker = *saved.Player, saved.Player.Walker.ID
		if err := p.restoreCrates(&saved); err != nil {
			return err
		}
	}
	// The scene makes its bodies in the same order each time, so they have the same IDs.
	z.bodies = slices.DeleteFunc(z.bodies, func(b *Body) bool {
		i := slices.IndexFunc(saved.Bodies, func(s bodyState) bool { return s.ID == b.ID })
		if i >= 0 {
			b.bodyState = saved.Bodies[i]
		}
		return i < 0
	})
	// Those that the program added have no object here.
	saved.Physics.Bodies = slices.DeleteFunc(saved.Physics.Bodies, func(s physics.SavedBody) bool {
		return s.ID != walker && !slices.ContainsFunc(z.bodies, func(b *Body) bool { return b.ID == s.ID })
	})
	if err := z.sim.Restore(saved.Physics); err != nil {
		return err
	}
	for _, b := range z.bodies {
		if b.node.Alive() {
			if err := b.pose(); err != nil {
				return err
			}
		}
	}
	z.cameraState = saved.Camera
	z.watched, z.parent = true, w.Camera.Parent
	if saved.Jumped {
		w.Teleport(w.Camera)
	}
	if z.player != nil {
		z.player.claimCamera()
	}
	if math.Abs(float64(z.sim.Snapshot().Tick)/physics.Rate-w.time) > longestLag {
		return errors.New("its physics and its clock disagree")
	}
	return nil
}

// longestLag is the most seconds that physics may be from the clock in a save. It has to catch up tick by tick.
const longestLag = 600

// states lists where the camera, the bodies and the walker are drawn.
func (saved *savedZones) states() []physics.State {
	states := []physics.State{saved.Camera.Seen}
	for _, b := range saved.Bodies {
		states = append(states, b.Shown)
	}
	if saved.Player != nil {
		states = append(states, saved.Player.Walker.Shown)
	}
	return states
}

func (z *zoneSystem) checkSaved(saved *savedZones) error {
	if saved.Player != nil && saved.Player.Thrown < 0 || slices.ContainsFunc(saved.states(), func(s physics.State) bool {
		return s.Zone < 0 || int(s.Zone) >= z.nest.Len() || !hp.Finite(s.Position)
	}) {
		return errors.New("a body or the camera is in a zone that the scene does not have")
	}
	return nil
}

func (p *Player) restoreCrates(saved *savedZones) error {
	for number, id := range saved.Crates {
		if id == 0 {
			continue
		}
		crate, err := p.crate(number)
		if err != nil {
			return err
		}
		crate.ID = id
	}
	return nil
}
