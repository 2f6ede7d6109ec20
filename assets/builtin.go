package assets

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed scenes/*.yaml
var sceneFiles embed.FS

// Scenes returns the names of the built-in scenes, in alphabetical order.
func Scenes() []string {
	files, _ := fs.ReadDir(sceneFiles, "scenes") // embedded, so it is there
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".yaml")
	}
	return names
}

// Scene returns the file of a built-in scene. Its first line is a comment that says what it shows.
func Scene(name string) (file []byte, found bool) {
	file, err := sceneFiles.ReadFile("scenes/" + name + ".yaml")
	return file, err == nil
}
