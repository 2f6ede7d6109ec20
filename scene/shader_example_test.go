package scene_test

import (
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/scene"
)

// A material of your own: stripes that slide along the world's X axis, at any distance from the origin.
func Example_material() {
	w := scene.New()
	stripes := &material.Shader{Name: "stripes.glsl", Params: map[string][]float32{"width": {2}}, Source: `
		uniform float width = 1.0;
		void surface(inout Surface s) {
		    s.albedo *= step(0.5, fract(worldTiles(s.world, width).x + timeTurns(s.time, 0.25)));
		}`}
	_, err := w.Add(scene.Object{Shape: assets.Cube, Material: assets.Material{Shader: stripes}})
	fmt.Println(err)

	stripes.Params["width"] = []float32{2, 3}
	fmt.Println(stripes.Check())
	// Output:
	// <nil>
	// stripes.glsl:2: width (float) was given 2 numbers; give it 1
}
