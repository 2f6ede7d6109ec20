package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
)

func Example() {
	main()
	// Output:
	// origin.None: the ball went 0.00 m
	// origin.Grid: the ball went 300.25 m
	// origin.Camera: the ball went 300.25 m
	// origin.Player: the ball went 300.25 m
}

func TestATurningRootKeepsTheBallOnTheFloor(t *testing.T) {
	moved, err := slide(origin.Player{})
	if err != nil || !(moved.Sub(mgl64.Vec3{300.25, 0, 0}).Len() < 1e-3) {
		t.Errorf("the ball moved by %v, error %v", moved, err)
	}
}

func TestInterpolatingAcrossAShift(t *testing.T) {
	frame, err := origin.NewFrame(origin.Config{})
	if err != nil {
		t.Fatal(err)
	}
	b := &bridge{engine: engine{balls: []ball{{position: mgl32.Vec3{1020, 0, 0}, velocity: mgl32.Vec3{8, 0, 0}}}}}
	defer b.attach(frame)()
	b.tick(1)
	if shifted, err := frame.Update(origin.Focus{Position: mgl64.Vec3{1100, 0, 0}}); !shifted || err != nil {
		t.Fatalf("shifted %v, error %v", shifted, err)
	}
	// 766 if the earlier sample is not shifted, and 4 if it is thrown away.
	if got := b.drawn(0, 0.25).M; got != (mgl32.Vec3{-2, 0, 0}) {
		t.Errorf("drawn at %v, want x = -2", got)
	}
}
