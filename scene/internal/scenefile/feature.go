package scenefile

import (
	"reflect"

	"example.com/farplane/scene/internal/strict"
)

// Keys is one feature's part of reading one scene file. Any field may be nil. Its functions are called in
// the order of the fields, and each for every feature in turn.
type Keys struct {
	// Scene and Object are tagged structs, whose keys the file and each of its objects may have. [strict.Extra] finds them.
	// If a pointer to Object has a method Carries() bool, that says whether the object has axes of its own, for textures to follow.
	Scene, Object reflect.Type

	// Begin is called before any object is added. It may refuse the file, or bring an old one up to date.
	Begin func() error
	// Admit counts an object toward the feature's limits. A whole list is admitted before any of it is added, so
	// that a few lines of aliases cannot ask for minutes of work.
	Admit func(spec *Object) error
	// Prepare is given each list that has been admitted, with its children.
	Prepare func(specs []Object) error
	// Add is given each object once it is in the world, and before its children are.
	Add func(o *Placed) error
	// Populate adds what is not in the file's list of objects.
	Populate func() error
	// AdjustCameras may move the camera and the sites, which the file has placed by then.
	AdjustCameras func() error
	// Finish is called last.
	Finish func() error
}

// A Feature returns its Keys for a builder. It must not use the builder yet: it is also called with an empty one, for its types alone.
type Feature func(b *Builder) Keys

func extrasOf(features []Feature) strict.Extras {
	extras := strict.Extras{}
	add := func(to, keys reflect.Type) {
		if keys != nil {
			extras[to] = append(extras[to], keys)
		}
	}
	for _, f := range features {
		keys := f(new(Builder))
		add(reflect.TypeFor[Scene](), keys.Scene)
		add(reflect.TypeFor[Object](), keys.Object)
	}
	return extras
}

// Schema describes the scene files that some features can read.
func Schema(features []Feature) strict.Schema {
	return strict.SchemaOf[Scene]("Farplane scene file, version "+Version, extrasOf(features))
}

// Decode reads the text of a scene file.
func Decode(text []byte, features []Feature, into *Scene) error {
	node, err := strict.Parse(text)
	if err != nil {
		return err
	}
	// A newer file may have keys that this release lacks, so its version is the fault to report.
	if version, at, found := strict.Lookup(node, "version"); found && version != Version && version != Version+".0" {
		return at.Errorf("the file has version %q, and this release reads version %s; update Farplane, or correct the number", version, Version)
	}
	return strict.Decode(node, into, extrasOf(features))
}
