package animation_test

import (
	"fmt"
	"log"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/animation"
)

func Example() {
	model, err := assets.ReadModel("testdata/arm.gltf", assets.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	world := scene.New()
	arm, err := world.AddModel(model, hp.Transform{})
	if err != nil {
		log.Fatal(err)
	}
	player := world.Animation(arm)
	if err := player.Play(animation.Playback{Clips: []string{"bend"}, Once: true}); err != nil {
		log.Fatal(err)
	}
	for !player.Finished() {
		if err := world.Step(0.25); err != nil {
			log.Fatal(err)
		}
	}
	hand, _ := world.Find("hand")
	at, _ := hand.UniversePosition()
	fmt.Printf("after %g s the hand is at %.2f\n", world.Time(), at)
	// Output: after 1 s the hand is at [1.00 1.00 0.00]
}
