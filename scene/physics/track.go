package physics

import "example.com/farplane/hp"

// history is the number of ticks kept for drawing.
const history = 32

// track is a body's latest states, oldest first.
type track struct {
	ring     [history]sample
	first, n int
}

type sample struct {
	State
	placed bool // the body was put here, and did not travel from the sample before
}

func (t *track) at(i int) *sample { return &t.ring[(t.first+i)%history] }

// add appends s, in place of any samples that are not before it.
func (t *track) add(s sample) {
	for t.n > 0 && t.at(t.n-1).Time >= s.Time {
		t.n--
	}
	if t.n == history {
		t.first, t.n = (t.first+1)%history, t.n-1
	}
	*t.at(t.n) = s
	t.n++
}

// state returns the body at any time. The track must not be empty.
func (t *track) state(zones *Zones, time float64) State {
	i := t.n - 1
	for i > 0 && t.at(i).Time > time {
		i--
	}
	before := t.at(i).State
	if i == t.n-1 || time <= before.Time || t.at(i+1).placed {
		return before.coastTo(time)
	}
	after := t.at(i + 1).State
	before = zones.Convert(before, after.Zone) // with the zones where they were at its own tick
	share := (time - before.Time) / (after.Time - before.Time)
	return State{Zone: after.Zone, Time: time, Kinematics: Kinematics{
		Position: before.Position.Add(after.Position.Sub(before.Position).Mul(share)),
		Rotation: hp.Slerp(before.Rotation, after.Rotation, share),
		Velocity: before.Velocity.Add(after.Velocity.Sub(before.Velocity).Mul(share)),
		Spin:     before.Spin.Add(after.Spin.Sub(before.Spin).Mul(share)),
	}}
}

// coastTo carries s to another time within its zone. Holding it still instead would
// leave a body that flies beside a ship at 2 km/s 17 m behind for each tick of lag.
func (s State) coastTo(time float64) State {
	if time != s.Time {
		s.Kinematics, s.Time = s.coast(time-s.Time), time
	}
	return s
}
