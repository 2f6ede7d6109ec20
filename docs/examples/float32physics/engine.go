package main

import "github.com/go-gl/mathgl/mgl32"

// engine stands for an outside physics library. It knows only float32, and nothing of origins.
type engine struct {
	gravity mgl32.Vec3
	balls   []ball
	planes  []plane
}

type ball struct {
	position, velocity mgl32.Vec3
	radius             float32
}

// plane is solid behind its normal.
type plane struct{ point, normal mgl32.Vec3 }

func (e *engine) step(dt float32) {
	for i := range e.balls {
		b := &e.balls[i]
		b.velocity = b.velocity.Add(e.gravity.Mul(dt))
		b.position = b.position.Add(b.velocity.Mul(dt))
		for _, p := range e.planes {
			if depth := b.radius - b.position.Sub(p.point).Dot(p.normal); depth > 0 {
				b.position = b.position.Add(p.normal.Mul(depth))
				b.velocity = b.velocity.Sub(p.normal.Mul(min(b.velocity.Dot(p.normal), 0)))
			}
		}
	}
}
