// Package terrainkeys reads the key terrain of a scene file. It is apart from package terrain, which is public and would have to export it.
package terrainkeys

import (
	"reflect"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
	"example.com/farplane/scene/internal/zones"
	"example.com/farplane/scene/terrain"
)

type sceneKeys struct {
	Terrain *terrainKeys `key:"terrain" doc:"An endless landscape, streamed in around the camera, with its water at y = 0. Use it with ground: none."`
}

// terrainKeys is the value of the key terrain.
type terrainKeys struct {
	strict.Place
	Seed    int               `key:"seed" doc:"Each number gives another landscape."`
	Height  scenefile.Length  `key:"height" min:"0.1" max:"1e5" doc:"How high the peaks may rise. The width of the hills scales with it. Default 600."`
	Cell    scenefile.Length  `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of ground. Default 256."`
	Detail  int               `key:"detail" min:"1" max:"64" doc:"The squares along each side of a chunk. Default 16."`
	Radius  scenefile.Length  `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there is ground: up to 32 cells. Default 12 cells."`
	Props   *propsKeys        `key:"props" doc:"Trees and rocks, in chunks of their own. If omitted, there are none."`
	Water   *scenefile.Shader `key:"water" doc:"A material of your own, in GLSL, for the water."`
	Shift   string            `key:"shift" enum:"in_place|duplicate" doc:"Whether a rebase shifts the chunks' float32 data in place, or shifts a copy. Default in_place."`
	Budget  int               `key:"budget" min:"0" doc:"How many chunks of ground, and of props, are shifted in one frame. Default 0: all of them."`
	Solid   bool              `key:"solid" doc:"Bodies and the player collide with the ground everywhere, loaded or not. Its water, trees and rocks are not solid."`
	Borders bool              `key:"borders" doc:"Draw the borders of nearby chunks on the ground and, under a grid, those of the origin cell."`
}

// propsKeys is a part of a terrain.
type propsKeys struct {
	Cell    scenefile.Length `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of props. Default 192."`
	Radius  scenefile.Length `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there are props: up to 32 cells, and no further than the ground. Default 6 cells."`
	Spacing scenefile.Length `key:"spacing" min:"0.1" doc:"The distance between the trees of a dense wood: at least a 32nd of the cell. Default: a 12th."`
}

// Keys reads the key terrain.
func Keys(b *scenefile.Builder) scenefile.Keys {
	return scenefile.Keys{Scene: reflect.TypeFor[sceneKeys](), Populate: func() error {
		if keys := strict.Extra[sceneKeys](b.File.More); keys != nil {
			return add(b, keys.Terrain)
		}
		return nil
	}}
}

func add(b *scenefile.Builder, keys *terrainKeys) error {
	config := terrain.Config{
		Seed: keys.Seed, Peak: float64(keys.Height), Cell: float64(keys.Cell), Detail: keys.Detail, Radius: float64(keys.Radius),
		Shift: origin.Method{Budget: keys.Budget, Duplicate: keys.Shift == "duplicate"}, Borders: keys.Borders,
	}
	if p := keys.Props; p != nil {
		config.Props = &terrain.Props{Cell: float64(p.Cell), Radius: float64(p.Radius), Spacing: float64(p.Spacing)}
	}
	if keys.Water != nil {
		shader, err := b.Shader(keys.Water)
		if err != nil {
			return err
		}
		config.Water = assets.Material{Gloss: 0.9, Shader: shader}
	}
	t, err := terrain.New(config)
	if err != nil {
		return keys.Wrap(err)
	}
	node, err := b.World.AddSource(t, hp.Transform{})
	if err == nil && keys.Solid {
		err = zones.AddMeshSolid(b.World, node)
	}
	return keys.Wrap(err)
}
