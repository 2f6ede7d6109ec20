package scenefile

import "example.com/farplane/scene/internal/strict"

type terrainKeys struct {
	Terrain *Terrain `key:"terrain" doc:"An endless landscape, streamed in around the camera, with its water at y = 0. Use it with ground: none."`
}

// Terrain is the value of the key terrain.
type Terrain struct {
	strict.Place
	Seed    int     `key:"seed" doc:"Each number gives another landscape."`
	Height  Length  `key:"height" min:"0.1" max:"1e5" doc:"How high the peaks may rise. The width of the hills scales with it. Default 600."`
	Cell    Length  `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of ground. Default 256."`
	Detail  int     `key:"detail" min:"1" max:"64" doc:"The squares along each side of a chunk. Default 16."`
	Radius  Length  `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there is ground: up to 32 cells. Default 12 cells."`
	Props   *Props  `key:"props" doc:"Trees and rocks, in chunks of their own. If omitted, there are none."`
	Water   *Shader `key:"water" doc:"A material of your own, in GLSL, for the water."`
	Shift   string  `key:"shift" enum:"in_place|duplicate" doc:"Whether a rebase shifts the chunks' float32 data in place, or shifts a copy. Default in_place."`
	Budget  int     `key:"budget" min:"0" doc:"How many chunks of ground, and of props, are shifted in one frame. Default 0: all of them."`
	Solid   bool    `key:"solid" doc:"Bodies and the player collide with the ground everywhere, loaded or not. Its water, trees and rocks are not solid."`
	Borders bool    `key:"borders" doc:"Draw the borders of nearby chunks on the ground and, under a grid, those of the origin cell."`
}

// Props is a part of a Terrain.
type Props struct {
	Cell    Length `key:"cell" min:"1" max:"1e5" doc:"The width of a chunk of props. Default 192."`
	Radius  Length `key:"radius" min:"1" max:"1e7" doc:"How far from the camera there are props: up to 32 cells, and no further than the ground. Default 6 cells."`
	Spacing Length `key:"spacing" min:"0.1" doc:"The distance between the trees of a dense wood: at least a 32nd of the cell. Default: a 12th."`
}
