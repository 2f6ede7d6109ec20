package main

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/render/meter"
)

const (
	// Unless --play says otherwise, a flight is searched for this many seconds, or with float32 storage drifts for this many.
	searchSeconds, driftSeconds = 60, 600
	// playLimit is the real time that all the flights of a comparison may then take together. A path is searched whole even so.
	playLimit = 20 * time.Second
	// maxPathSeconds is the longest path that is searched.
	maxPathSeconds = 30 * 24 * 3600
)

// playSeconds returns how long each flight is to be played, after --time.
func (f *compareCommand) playSeconds() float64 {
	switch {
	case f.Play != nil:
		return float64(*f.Play)
	case f.storesFloat32():
		return max(f.pathSeconds(), driftSeconds)
	case f.path != nil:
		return f.pathSeconds()
	}
	return searchSeconds
}

// playClock shares real time among flights. What one leaves goes to those after it.
type playClock struct {
	left    time.Duration
	flights int
	least   float64 // the seconds that each flight plays, however long that takes
	now     func() time.Time
}

func (s *comparison) newPlayClock() *playClock {
	c := &playClock{left: playLimit, flights: len(s.Flight) * len(s.distances()), least: s.pathSeconds(), now: time.Now}
	if s.Play != nil {
		c.least = math.Inf(1)
	}
	return c
}

// next returns the test of whether the next flight has had its share. Time runs from its first call.
func (c *playClock) next() (timeIsUp func(seconds float64) bool) {
	before, share := c.left, c.left/time.Duration(c.flights)
	c.flights--
	var began time.Time
	return func(seconds float64) bool {
		if seconds < c.least {
			return false
		}
		began = cmp.Or(began, c.now())
		spent := c.now().Sub(began)
		c.left = before - spent
		return spent >= share
	}
}

// pathShake returns the most pixels that a jump of the path moves the picture, and the metres of that jump.
func (s *comparison) pathShake(views []meter.Sensitivity) (pixels, metres float64) {
	if s.path == nil {
		return 0, 0
	}
	stretch := s.wholePathSeconds() / s.path.Duration()
	for _, jump := range s.path.Jumps(s.axes()) {
		seconds := jump.Seconds*stretch - float64(s.Time)
		after, _ := slices.BinarySearchFunc(views, seconds, func(v meter.Sensitivity, seconds float64) int { return cmp.Compare(v.Seconds, seconds) })
		if seconds < 0 || after == len(views) {
			continue
		}
		// A view is looked at whenever it has changed, so the last one stands for this.
		if shake := jump.Meters * views[max(after-1, 0)].PixelsPerMeter[jump.Axis]; shake > pixels {
			pixels, metres = shake, jump.Meters
		}
	}
	return pixels, metres
}

// pathTopSpeed returns the speed of the fastest move that ends more than some seconds after --time, in metres a second.
func (s *comparison) pathTopSpeed(after float64) (top float64) {
	if s.path == nil {
		return 0
	}
	samples, stretch := s.path.Samples, s.wholePathSeconds()/s.path.Duration()
	for i := 1; i < len(samples); i++ {
		from, to := &samples[i-1], &samples[i]
		if to.Time > from.Time && (to.Time-samples[0].Time)*stretch > float64(s.Time)+after {
			top = max(top, to.Position.Sub(from.Position).Len()/max((to.Time-from.Time)*stretch, loop.Tick))
		}
	}
	return top
}
