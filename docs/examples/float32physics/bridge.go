package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// bridge runs an engine in a frame's root-relative coordinates.
type bridge struct {
	engine   engine
	walls    []wall       // the static shapes, in the universe
	previous []hp.RootPos // each ball one tick ago, for drawing
}

type wall struct{ point, normal mgl64.Vec3 }

// attach keeps the engine in step with the frame until cancel is called.
func (b *bridge) attach(frame *origin.Frame) (cancel func()) {
	b.placeWalls(frame.Root())
	return frame.OnShift(b.shift)
}

// shift moves all that the engine holds. Some strategies turn the root, so
// velocities and gravity are mapped too.
func (b *bridge) shift(s origin.Shift) {
	for i := range b.engine.balls {
		ball := &b.engine.balls[i]
		ball.position = s.Point(hp.RootPos{M: ball.position}).M
		ball.velocity = turn(s.NewFromOld, ball.velocity)
	}
	for i, p := range b.previous {
		b.previous[i] = s.Point(p)
	}
	b.engine.gravity = turn(s.NewFromOld, b.engine.gravity)
	b.placeWalls(s.To.Root)
}

// placeWalls narrows the static shapes afresh. Shifting their float32 copies
// instead would round them again each time, and they would creep.
func (b *bridge) placeWalls(root hp.Root) {
	rootFromUniverse, _ := root.From(hp.Transform{}) // a frame's root is valid when it has just moved
	b.engine.planes = b.engine.planes[:0]
	for _, w := range b.walls {
		b.engine.planes = append(b.engine.planes, plane{
			point:  hp.NarrowPoint(&rootFromUniverse, w.point).M,
			normal: narrow(rootFromUniverse.Vector(w.normal)),
		})
	}
}

func (b *bridge) tick(dt float32) {
	b.previous = b.previous[:0]
	for _, ball := range b.engine.balls {
		b.previous = append(b.previous, hp.RootPos{M: ball.position})
	}
	b.engine.step(dt)
}

// drawn returns a ball's position a share of the way from the last tick but one to the last.
func (b *bridge) drawn(ball int, share float32) hp.RootPos {
	from, to := b.previous[ball].M, b.engine.balls[ball].position
	return hp.RootPos{M: from.Add(to.Sub(from).Mul(share))}
}

func turn(newFromOld hp.Affine, v mgl32.Vec3) mgl32.Vec3 {
	return narrow(newFromOld.Vector(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}))
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
