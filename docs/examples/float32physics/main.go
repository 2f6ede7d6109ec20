// Float32physics shows how a physics engine that knows only float32 follows a
// moving origin. It slides a ball into a wall 50,000 km out, under several strategies.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
)

func main() {
	for _, s := range []origin.Strategy{origin.None{}, origin.Grid{}, origin.Camera{}, origin.Player{}} {
		moved, err := slide(s)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T: the ball went %.2f m\n", s, moved.X())
	}
}

// slide returns how far a ball of radius 0.5 m goes, at 60 m/s, towards a wall 300.75 m away.
func slide(strategy origin.Strategy) (moved mgl64.Vec3, err error) {
	const dt = 1.0 / 60
	start := mgl64.Vec3{5e7 + 800, 0.5, 0}
	frame, err := origin.NewFrame(origin.Config{Strategy: strategy})
	if err != nil {
		return moved, err
	}
	camera := origin.Focus{Position: start}
	if _, err := frame.Update(camera); err != nil {
		return moved, err
	}
	at, err := frame.Root().Narrow(start)
	if err != nil {
		return moved, err
	}
	b := &bridge{
		engine: engine{
			gravity: mgl32.Vec3{0, -9.81, 0},
			balls:   []ball{{position: at.M, velocity: mgl32.Vec3{60, 0, 0}, radius: 0.5}},
		},
		walls: []wall{
			{point: start.Add(mgl64.Vec3{0, -0.5, 0}), normal: mgl64.Vec3{0, 1, 0}},
			{point: start.Add(mgl64.Vec3{300.75, 0, 0}), normal: mgl64.Vec3{-1, 0, 0}},
		},
	}
	defer b.attach(frame)()

	for range 400 {
		b.tick(dt)
		// The camera follows the ball, and rolls.
		if camera.Position, err = frame.Root().Widen(b.drawn(0, 1)); err != nil {
			return moved, err
		}
		camera.Time += dt
		camera.Rotation = mgl64.QuatRotate(camera.Time, mgl64.Vec3{0, 0, 1})
		if _, err := frame.Update(camera); err != nil {
			return moved, err
		}
	}
	return camera.Position.Sub(start), nil
}
