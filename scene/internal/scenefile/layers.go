package scenefile

import (
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/farplane/scene/internal/strict"
)

// LayerKeys are the keys of an object that only holds a file.
type LayerKeys struct {
	Name         string   `yaml:"name,omitempty"`
	Model        string   `yaml:"model"`
	Up           string   `yaml:"up,omitempty"`
	CRS          string   `yaml:"crs,omitempty"`
	Heights      string   `yaml:"heights,omitempty"`
	HeightOffset *float64 `yaml:"height_offset,omitempty"`
	Raster       string   `yaml:"raster,omitempty"`
	Hidden       bool     `yaml:"hidden,omitempty"`
}

// Layers returns the text of a scene file that holds some files. crs, unless it is "", is for those that name none.
func Layers(crs string, layers []LayerKeys) []byte {
	text, _ := yaml.Marshal(struct { // plain values cannot fail
		CRS     string      `yaml:"crs,omitempty"`
		Objects []LayerKeys `yaml:"objects"`
	}{crs, layers})
	return append([]byte("version: "+Version+"\n"), text...)
}

// liftSharedCRS migrates a list of several layers as the first release wrote it. That named each object after its file, and gave
// each the one crs that was meant for the files that name none. An object's crs replaces its file's, so it becomes the scene's.
func (spec *Scene) liftSharedCRS() {
	objects := spec.Objects
	if spec.CRS != "" || len(objects) < 2 || slices.ContainsFunc(objects, func(o Object) bool {
		return o.CRS != objects[0].CRS || o.Name != o.Model && o.Name != path.Base(o.Model)
	}) {
		return
	}
	spec.CRS = objects[0].CRS
	for i := range objects {
		objects[i].CRS = ""
	}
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
