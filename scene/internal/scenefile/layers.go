package scenefile

import (
	"go.yaml.in/yaml/v3"
)

// LayerKeys are the keys of an object that only holds a file.
type LayerKeys struct {
	Name         string  `yaml:"name,omitempty"`
	Model        string  `yaml:"model"`
	Up           string  `yaml:"up,omitempty"`
	CRS          string  `yaml:"crs,omitempty"`
	HeightOffset float64 `yaml:"height_offset,omitempty"`
	Hidden       bool    `yaml:"hidden,omitempty"`
}

// Layers returns the text of a scene file that holds some files.
func Layers(layers []LayerKeys) []byte {
	text, _ := yaml.Marshal(map[string][]LayerKeys{"objects": layers}) // plain values cannot fail
	return append([]byte("version: "+Version+"\n"), text...)
}
