package points_test

import (
	"context"
	"fmt"
	"log"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/points"
)

func ExampleFormat_Open() {
	cloud, err := points.Format{Color: points.ByIntensity}.Open(context.Background(), "testdata/survey.xyz", assets.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	w := scene.New()
	if _, err := w.AddSource(cloud, hp.Transform{}); err != nil {
		log.Fatal(err)
	}
	defer w.Close() // and with it the cloud
	info := cloud.Info()
	fmt.Printf("%d points from %.3f, with %v\n", info.Points, info.Min, info.Colors)
	// Output: 3 points from [612345.678 408.250 -5432110.376], with [height intensity]
}
