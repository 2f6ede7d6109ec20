package scene_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func ExampleWorld_Save() {
	folder, err := os.MkdirTemp("", "saves")
	if err != nil {
		log.Fatal(err)
	}
	if err := saveAndResume(filepath.Join(folder, "game.save")); err != nil {
		fmt.Println(err)
	}
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	// Output: level 3 2.5 distance:200m
}

func saveAndResume(path string) error {
	world, err := scene.Load("plane", assets.ReadOptions{})
	if err != nil {
		return err
	}
	defer world.Close()
	view, err := scene.NewView(world, origin.Distance{Threshold: 200})
	if err != nil {
		return err
	}
	if err := world.Step(2.5); err != nil {
		return err
	}

	world.Notes = []byte("level 3")
	if err := world.Save(path, view); err != nil {
		return err
	}

	resumed, err := scene.Load(path, assets.ReadOptions{})
	if err != nil {
		return err
	}
	defer resumed.Close()
	views, err := resumed.SavedViews()
	if err != nil {
		return err
	}
	fmt.Println(string(resumed.Notes), resumed.Time(), views[0].Frame().Strategy())
	return nil
}
