package viewer

import (
	"image"
	"testing"

	"example.com/farplane/internal/window"
)

func TestTheCameraStaysAboveTerrain(t *testing.T) {
	drive(t, "cells", func(r *rig) {
		r.size, r.pilot.Speed = image.Pt(64, 36), 2000
		// The way ahead leads down, into a mountain.
		if r.hold(60, window.KeyW); r.state.Position[1] < 100 {
			t.Errorf("the camera is at %v", r.state.Position)
		}
	})
}
