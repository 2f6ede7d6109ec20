package scene

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/strict"
)

type terrainKeys struct {
	Terrain *terrainSpec `key:"terrain" doc:"An endless landscape, streamed in around the camera, with its water at y = 0. Use it with ground: none."`
}

type terrainSpec struct {
	strict.Place
	Seed    int        `key:"seed" doc:"Each number gives another landscape."`
	Height  length     `key:"height" min:"0.1" max:"1e5" doc:"How high the peaks may rise. Hills are as much wider as they are higher. Default 600."`
	Cell    length     `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of ground. Default 256."`
	Detail  int        `key:"detail" min:"1" max:"64" doc:"The squares along each side of a chunk. Default 16."`
	Radius  length     `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there is ground: up to 32 cells. Default 12 cells."`
	Props   *propsSpec `key:"props" doc:"Trees and rocks, on a grouping of their own. Left out, there are none."`
	Shift   string     `key:"shift" enum:"in_place|duplicate" doc:"How the chunks' float32 data follows a shift. Default in_place."`
	Budget  int        `key:"budget" min:"0" doc:"The chunks of each grouping that follow a shift in one frame. Default 0: all of them."`
	Borders bool       `key:"borders" doc:"Draw the borders of nearby chunks on the ground and, under a grid, those of the origin cell."`
}

type propsSpec struct {
	Cell    length `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of props. Default 192."`
	Radius  length `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there are props: up to 32 cells, and no further than the ground. Default 6 cells."`
	Spacing length `key:"spacing" min:"0.1" doc:"Between the trees of a dense wood: at least a 32nd of the cell. Default: a 12th."`
}

// maxTerrainCells limits a radius, in cells, and the props along the side of a chunk.
const maxTerrainCells = 32

func (b *builder) addTerrain() error {
	spec := b.spec.Terrain
	if spec == nil {
		return nil
	}
	t := &terrain{world: b.world, borders: spec.Borders, method: origin.Method{Budget: spec.Budget, Duplicate: spec.Shift == "duplicate"}}
	if err := errors.Join(spec.measure(t), t.open()); err != nil {
		return spec.Wrap(err)
	}
	b.world.terrain, b.world.systems = t, append(b.world.systems, t)
	return nil
}

// measure gives a terrain its sizes, with the defaults filled in.
func (s *terrainSpec) measure(t *terrain) error {
	props := cmp.Or(s.Props, new(propsSpec))
	t.ground.cell, t.props.cell = cmp.Or(float64(s.Cell), 256), cmp.Or(float64(props.Cell), 192)
	t.ground.radius = cmp.Or(float64(s.Radius), 12*t.ground.cell)
	if s.Props != nil {
		t.props.radius = min(cmp.Or(float64(props.Radius), 6*t.props.cell), t.ground.radius)
	}
	t.land = newLand(uint64(s.Seed), cmp.Or(float64(s.Height), 600), t.ground.cell, cmp.Or(s.Detail, 16))
	wood := newWood(&t.land, t.props.cell, cmp.Or(float64(props.Spacing), t.props.cell/12))
	t.ground.load, t.props.load, t.props.sink = t.land.chunk, wood.chunk, wood.tallest()
	for _, g := range t.groupings() {
		if g.radius > maxTerrainCells*g.cell {
			return fmt.Errorf("a radius of %g m is more than %d cells of %g m; use a smaller radius or larger cells", g.radius, maxTerrainCells, g.cell)
		}
	}
	if wood.side > maxTerrainCells {
		return fmt.Errorf("the props' spacing is %g m; use at least %g m, or smaller cells", props.Spacing, t.props.cell/maxTerrainCells)
	}
	return nil
}

// open gives a terrain its frame, and a set of chunks for each grouping.
func (t *terrain) open() (err error) {
	t.node = t.world.addHidden()
	if t.frame, err = origin.NewFrame(origin.Config{Strategy: t}); err != nil {
		return err
	}
	return errors.Join(t.node.SetParent(t.world.stage, hp.KeepLocal), t.ground.open(t), t.props.open(t))
}
