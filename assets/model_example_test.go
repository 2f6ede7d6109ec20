package assets_test

import (
	"fmt"
	"log"

	"example.com/farplane/assets"
)

func ExampleReadModel() {
	model, err := assets.ReadModel("testdata/survey.obj", assets.ReadOptions{Up: assets.ZUp})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d triangles from %.3f to %.3f\n", model.Triangles, model.Min, model.Max)
	// Output: 2 triangles from [612345.678 408.000 -5432119.876] to [612365.678 408.500 -5432109.876]
}
