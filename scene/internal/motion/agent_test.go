package motion_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/scenetest"
)

func TestAgentsAndTheirRoutesSurviveARebase(t *testing.T) {
	r := scenetest.Open(t, `
camera: {position: [5, 9, 20]}
objects:
  - navigation: {color: "#0ff", polygons: [[[0, 0, 0], [10, 0, 0], [10, 0, 2], [0, 0, 2]], [[8, 0, 2], [10, 0, 2], [10, 0, 10], [8, 0, 10]]]}
    children: [{name: guard, shape: cube, agent: {goals: [[0, 0, 2], [8, 0, 10]], speed: 2, color: "#f00"}}]`).View(origin.Teleport{})
	must.OK(r.T, r.MoveTo(mgl64.Vec3{5e7 + 5, 9, 20}))
	r.Wait(5)
	at, err := r.Node("guard").UniversePosition()
	must.OK(r.T, err)
	r.Near("the guard", at, mgl64.Vec3{5e7 + 8, 0, 4}, 1e-6)
	for _, root := range []float64{5e7, 5e7 + 1024} {
		corners := r.ListFrom(root).Effects
		r.Near("the mesh's first corner", geom.Widen(corners[0].Position), mgl64.Vec3{5e7 - root, 0.04, 0}, 1e-4)
		end := corners[len(corners)-1].Position.Add(corners[len(corners)-2].Position).Mul(0.5)
		r.Near("the route's end", geom.Widen(end), mgl64.Vec3{5e7 - root, 0.09, 2}, 1e-4)
	}
}
