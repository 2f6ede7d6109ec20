package scene

import (
	"cmp"
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/flight"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/nav"
)

// The most that one mesh and one agent of a file may have, which bounds the time to load them.
const maxNavigationCorners, maxGoals = 4000, 100

type navigationBuilder struct {
	walkable map[hp.Transform]*nav.Mesh
}

func (b *builder) addNavigation(spec *scenefile.Object, node hp.Transform) error {
	if spec.Navigation != nil {
		if err := b.addWalkable(spec.Navigation, node); err != nil {
			return err
		}
	}
	s, mesh := spec.Agent, b.walkable[node.Parent()]
	switch {
	case s == nil:
		return nil
	case mesh == nil:
		return errors.New("an agent needs a floor; make it a child of an object with navigation")
	case spec.Motion != nil:
		return errors.New("an agent follows its path; take motion off it, or put that on a child")
	case len(s.Goals) > maxGoals:
		return errors.New("an agent has more than 100 goals; use fewer")
	}
	walk, err := nav.NewAgent(mesh, appendPoints(nil, s.Goals), cmp.Or(float64(s.Speed), flight.WalkSpeed))
	if err != nil {
		return err
	}
	return b.world.AddAgent(node, walk, color.NRGBA(s.Color))
}

func (b *builder) addWalkable(spec *scenefile.Navigation, node hp.Transform) error {
	var vertices []mgl64.Vec3
	polygons := make([][]int, len(spec.Polygons))
	for i, corners := range spec.Polygons {
		for k := range corners {
			polygons[i] = append(polygons[i], len(vertices)+k)
		}
		vertices = appendPoints(vertices, corners)
	}
	if len(vertices) > maxNavigationCorners {
		return errors.New("a navigation mesh has more than 4,000 corners; use larger polygons")
	}
	mesh, err := nav.NewMesh(vertices, polygons)
	if err != nil {
		return err
	}
	if b.walkable == nil {
		b.walkable = map[hp.Transform]*nav.Mesh{}
	}
	if b.walkable[node] = mesh; spec.Color.A == 0 {
		return nil
	}
	return b.world.ShowNavigation(node, mesh, color.NRGBA(spec.Color))
}

func appendPoints(to []mgl64.Vec3, points []scenefile.Point) []mgl64.Vec3 {
	for _, p := range points {
		to = append(to, p.Vec())
	}
	return to
}
