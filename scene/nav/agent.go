package nav

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// turnTime is how long an agent takes to face a new way, in seconds.
const turnTime = 0.6

// Agent walks a loop of goals by the shortest paths, at a steady speed. Its pose is
// a pure function of time, so there is nothing to step, and it never
// changes, so any goroutine may use it. Agents do not avoid one another.
type Agent struct {
	base          mgl64.Vec3
	speed, length float64
	points        []mgl64.Vec3 // of the loop, from base
	legs          []leg
}

type leg struct {
	from, direction mgl64.Vec3
	begins          float64 // metres into the loop
	turn            float64 // radians about +Y from the leg before
}

// NewAgent finds the paths from each goal to the next, and from the last back to
// the first. Goals are moved to the nearest point of the mesh. Speed is in metres a second.
func NewAgent(m *Mesh, goals []mgl64.Vec3, speed float64) (*Agent, error) {
	if len(goals) == 0 {
		return nil, errors.New("nav: an agent needs at least one goal")
	}
	if !(speed > 0) || math.IsInf(speed, 1) {
		return nil, fmt.Errorf("nav: an agent's speed is %g; use a finite one above 0", speed)
	}
	var points []mgl64.Vec3
	for i, goal := range goals {
		next := (i + 1) % len(goals)
		var err error
		if points, err = m.path(points, goal, goals[next]); err != nil {
			return nil, fmt.Errorf("from goal %d to goal %d: %w", i, next, err)
		}
	}
	return newAgent(savedAgent{m.base, points, speed}), nil
}

// savedAgent is all that an agent follows from. Its keys are part of the save format.
type savedAgent struct {
	Base   mgl64.Vec3   `json:"base"`
	Points []mgl64.Vec3 `json:"points"` // of the loop, from the base
	Speed  float64      `json:"speed"`
}

// MarshalJSON returns the agent's loop and its speed, exactly.
func (a *Agent) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedAgent{a.base, a.points, a.speed})
}

// UnmarshalJSON undoes MarshalJSON.
func (a *Agent) UnmarshalJSON(data []byte) error {
	var saved savedAgent
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	if len(saved.Points) == 0 || saved.Speed <= 0 {
		return errors.New("nav: a saved agent needs a point, and a speed above 0")
	}
	*a = *newAgent(saved)
	return nil
}

func newAgent(from savedAgent) *Agent {
	points := from.Points
	a := &Agent{base: from.Base, speed: from.Speed, points: points}
	for i, to := range points[1:] {
		if step := to.Sub(points[i]); span(step) > 10*tie {
			a.legs = append(a.legs, leg{from: points[i], direction: step.Normalize(), begins: a.length})
			a.length += step.Len()
		}
	}
	for i := range a.legs {
		before := a.legs[(i+len(a.legs)-1)%len(a.legs)]
		turn := bend(a.legs[i].direction, before.direction)
		if turn < -math.Pi+1e-4 {
			turn += 2 * math.Pi // always turn back to the left, whatever the rounding
		}
		a.legs[i].turn = turn
	}
	return a
}

// Period returns the time that one loop takes, in seconds.
func (a *Agent) Period() float64 { return a.length / a.speed }

// At returns the agent's pose at time t, in seconds: on the mesh, upright, with -Z
// turning smoothly to where it is going. At time 0 it is at the first goal.
func (a *Agent) At(t float64) hp.Pose {
	if len(a.points) == 0 {
		return hp.Pose{}
	}
	if len(a.legs) == 0 {
		return hp.Pose{Position: a.points[0].Add(a.base), Rotation: mgl64.QuatIdent()}
	}
	walked := math.Mod(t, a.Period()) * a.speed
	if walked < 0 {
		walked += a.length
	}
	if walked >= a.length { // by rounding
		walked = 0
	}
	on := a.legs[max(sort.Search(len(a.legs), func(i int) bool { return a.legs[i].begins > walked })-1, 0)]

	// The heading is the leg's, less what is still to come of each turn behind,
	// plus what has begun of each turn ahead.
	heading := math.Atan2(-on.direction[0], -on.direction[2])
	reach := min(turnTime*a.speed, a.length) / 2
	for _, l := range a.legs {
		for _, past := range [...]float64{walked - l.begins, walked - l.begins - a.length, walked - l.begins + a.length} {
			if math.Abs(past) >= reach {
				continue
			}
			x := (past/reach + 1) / 2
			heading += l.turn * x * x * (3 - 2*x)
			if past >= 0 {
				heading -= l.turn
			}
		}
	}
	return hp.Pose{
		Position: on.from.Add(on.direction.Mul(walked - on.begins)).Add(a.base),
		Rotation: mgl64.QuatRotate(heading, mgl64.Vec3{0, 1, 0}),
	}
}

// Route returns the corners of the loop, from the first goal round to it again.
func (a *Agent) Route() []mgl64.Vec3 {
	if len(a.points) == 0 {
		return nil
	}
	route := make([]mgl64.Vec3, 0, len(a.legs)+1)
	for _, l := range a.legs {
		route = append(route, l.from.Add(a.base))
	}
	return append(route, a.points[0].Add(a.base))
}
