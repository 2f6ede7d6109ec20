package scene_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// corners returns how many indices the mesh has that an object is drawn with, or 0 if it is not drawn.
func (r *rig) corners(object hp.Transform) int {
	index, _, found := r.view.Instance(object, -1)
	for _, draw := range r.list.Draws {
		for _, run := range draw.Runs {
			if found && index >= run.First && index < run.First+run.Count {
				return len(draw.Mesh.Indices)
			}
		}
	}
	return 0
}

func TestAShapeInACrowdHasTheDetailThatItWouldAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	crowd := newRig(t, origin.Grid{})
	add := func(r *rig, pose hp.Pose) hp.Transform {
		node, err := r.world.Add(scene.Object{Shape: assets.Cylinder, Pose: pose})
		must.OK(r.t, err)
		return node
	}
	var nodes []hp.Transform
	for range 3000 {
		nodes = append(nodes, add(crowd, hp.Pose{Position: mgl64.Vec3{100*random.Float64() - 50, 0, -20 - 600*random.Float64()}}))
	}
	crowd.update()
	// A few then grow, in leaves that were judged while all were small.
	for i, scale := range []mgl64.Vec3{{9, 1, 9}, {1, 900, 1}, {40, 40, 40}, {1, 1, 12}} {
		must.OK(crowd.t, nodes[i].SetScale(scale))
	}
	crowd.update()

	levels := map[int]bool{}
	for _, node := range nodes[:300] {
		pose, err := node.Local()
		must.OK(crowd.t, err)
		alone := newRig(t, origin.Grid{})
		twin := add(alone, pose)
		alone.update()
		if got, want := crowd.corners(node), alone.corners(twin); got != want {
			t.Errorf("the shape at %v, scaled by %v, has %d corners in a crowd and %d alone", pose.Position, pose.Scale, got, want)
		}
		levels[alone.corners(twin)] = true
	}
	if delete(levels, 0); len(levels) < 3 {
		t.Errorf("only %d levels of detail were seen", len(levels))
	}
}
