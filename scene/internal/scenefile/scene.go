// Package scenefile holds the keys of a scene file as tagged structs, and the limits
// of one file. The reader, the JSON Schema and the manual's key tables are all made
// from these structs. Package scene builds a world from them.
package scenefile

import "example.com/farplane/scene/internal/strict"

// Version is the version of the scene file that this release reads.
const Version = "1"

// Scene is a scene file.
type Scene struct {
	strict.Place
	Schema  string `key:"$schema" doc:"For editors; it is ignored."`
	Version int    `key:"version" required:"" min:"1" max:"1" doc:"The version of the format: 1."`
	Environment
	Origin    *Origin  `key:"origin" doc:"The strategy that moves the root."`
	Split     []string `key:"split" doc:"Two strategies for the viewer's window to open with, side by side."`
	CRS       string   `key:"crs" doc:"The [coordinate system](data.md#coordinate-systems) of the files that name none, written as for an object."`
	Camera    *Camera  `key:"camera" doc:"Where the camera starts. Default: at the first site, or else facing the objects."`
	Templates []Object `key:"templates" doc:"Objects that are not placed, to hold YAML anchors."`
	Objects   []Object `key:"objects" doc:"What is in the world."`
	Sites     []Site   `key:"sites" doc:"Named points of view."`
	tourKeys
	zoneSceneKeys
	terrainKeys
	scopeKeys
	fieldKeys
}

// Environment is the keys that the scene and each scope have for their surroundings.
type Environment struct {
	Background  Backdrop   `key:"background" doc:"A colour, or sky (the default)."`
	Stars       bool       `key:"stars" doc:"Draw stars over the background."`
	Ground      string     `key:"ground" enum:"plane|none|earth" doc:"The 100,000 km plane at y = 0 (the default), nothing, or the WGS84 ellipsoid."`
	GroundColor HexColor   `key:"ground_color" doc:"The colour of the plane, or of the whole Earth in place of its land and sea."`
	Sun         *Direction `key:"sun" min:"-1e30" max:"1e30" doc:"The direction toward the sun."`
	Ambient     float64    `key:"ambient" above:"0" max:"100" doc:"Scales the ambient light. Default 1."`
	Visibility  Length     `key:"visibility" min:"0.001" doc:"The distance at which haze hides half of an object's colour. Default 6km."`
	Shadows     bool       `key:"shadows" doc:"The sun casts shadows."`
	ShadowRange Length     `key:"shadow_range" min:"0.001" max:"1e9" doc:"How far from the camera shadows reach. Default 96."`
}

// Decode reads the text of a scene file.
func Decode(data []byte, spec *Scene) error {
	node, err := strict.Parse(data)
	if err != nil {
		return err
	}
	// A newer file may have keys that this release lacks, so its version is the fault to report.
	if version, at, found := strict.Lookup(node, "version"); found && version != Version && version != Version+".0" {
		return at.Errorf("the file has version %q, and this release reads version %s; update Farplane, or correct the number", version, Version)
	}
	if err := strict.Decode(node, spec); err != nil {
		return err
	}
	spec.liftSharedCRS()
	return nil
}

// CameraPlace returns where the file says where the camera starts: at the camera,
// at the first site, or else at the furthest object, which the camera has to face.
func (spec *Scene) CameraPlace() strict.Place {
	switch {
	case spec.Camera != nil:
		return spec.Camera.Place
	case len(spec.Sites) > 0:
		return spec.Sites[0].Place
	}
	at, furthest := spec.Place, -1.0
	var visit func([]Object)
	visit = func(objects []Object) {
		for i := range objects {
			if distance := objects[i].Position.Vec().Len(); distance > furthest {
				at, furthest = objects[i].Place, distance
			}
			visit(objects[i].Children)
		}
	}
	visit(spec.Objects)
	return at
}

type fieldKeys struct {
	Field *Field `key:"field" doc:"A square field of equal objects, each with its own float64 transform."`
}

// Field is the value of the key field.
type Field struct {
	Count   int      `key:"count" required:"" min:"1" max:"20000000" doc:"How many objects. With S = ceil(sqrt(count)), number i is at corner + spacing × (i mod S, 0, i div S)."`
	Corner  Point    `key:"corner" doc:"Where the first one is."`
	Spacing Length   `key:"spacing" above:"0" max:"1e20" doc:"Default 10."`
	Shape   string   `key:"shape" enum:"cube|sphere|cylinder|cone|torus" doc:"Default cube."`
	Color   HexColor `key:"color" doc:"Default: light grey."`
}
