package scenefile

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/farplane/scene/internal/strict"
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

// AddLayers returns the text of a valid scene file, with layers after its own objects.
func AddLayers(text []byte, layers []LayerKeys) ([]byte, error) {
	root, err := strict.Parse(text)
	if err != nil {
		return nil, err
	}
	var objects yaml.Node
	if err := objects.Encode(layers); err != nil {
		return nil, err
	}
	for i := 0; i < len(root.Content); i += 2 {
		if own := root.Content[i+1]; root.Content[i].Value == "objects" {
			if own.Alias != nil {
				own = own.Alias
			}
			objects.Content = slices.Concat(own.Content, objects.Content)
			root.Content[i+1] = &objects
			return yaml.Marshal(root)
		}
	}
	root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "objects"}, &objects)
	return yaml.Marshal(root)
}
