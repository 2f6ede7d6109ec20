package flight

import "example.com/farplane/scene/internal/optics"

// meanSpeed returns a flight's mean speed over its first minute, in lengths of the camera's own space each second.
func (p *Plan) meanSpeed(name string, start optics.Camera) float64 {
	const samples, seconds, step = 499, 60.0, 1.0 / 256
	sum, count := 0.0, 0.0
	for i := range samples {
		t := seconds * float64(i) / samples
		from, leg := p.flown(name, start, t)
		if to, nextLeg := p.flown(name, start, t+step); nextLeg == leg && to.Parent == from.Parent {
			sum, count = sum+to.Position.Sub(from.Position).Len()/step, count+1
		}
	}
	return sum / max(count, 1)
}
