package viewer

import (
	"image"
	"math"
	"testing"

	"example.com/farplane/render/window"
)

func TestTheCameraStaysAboveTerrain(t *testing.T) {
	drive(t, "cells", func(r *rig) {
		r.size, r.pilot.Speed = image.Pt(64, 36), 2000
		w, lowest := r.Loop.World, math.Inf(1)
		for range 60 {
			r.hold(1, window.KeyW, window.KeyC)
			lowest = min(lowest, w.Height(w.Camera.Position))
		}
		// It flies down into the hills, so it must come to its clearance at this speed, and no lower.
		if !(math.Abs(lowest-30) < 1e-3) {
			t.Errorf("the camera came within %v m of the terrain, want 30", lowest)
		}
	})
}
