package assets_test

import (
	"fmt"
	"log"

	"example.com/farplane/assets"
)

func ExampleReadTrack() {
	track, err := assets.ReadTrack("testdata/climb.csv", assets.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d points, %.1f m\n", track.Name, track.Points(), track.Length())
	ribbon := track.Model()
	fmt.Println(ribbon.Triangles, "triangles;", len(ribbon.Warnings), "warnings")
	// Output:
	// climb: 3 points, 275.8 m
	// 4 triangles; 0 warnings
}
