package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Storage keeps positions of its own for one view, which is then drawn from those.
// The world's float64 positions stay as they are. Package storage has one.
// If it has the method Check(*World) error, the view calls that first, and stops at an error.
type Storage interface {
	// Move is called before each origin update, with the true camera. Edited says
	// whether any object has been moved, added or removed since the last call.
	Move(camera Camera, teleported, edited bool)
	// Camera returns the stored camera, and where in the universe that is. The
	// second differs from the first by however far its parent's stored position is off.
	Camera() (camera Camera, eye hp.Root)
	// Rebase is called after each origin update, whether or not the root has moved.
	Rebase(root hp.Root)
	// Position returns where to draw an object. Like its true position, that is relative to the root.
	// It may change only when the object, one of its ancestors or the root moves.
	Position(object hp.Transform, exact mgl64.Vec3) mgl32.Vec3
	// Margin returns how many metres outside the view an object may truly be, and still be drawn inside it.
	Margin() float64
}

func (v *View) checkStorage() error {
	if s, checks := v.Storage.(interface{ Check(*World) error }); checks {
		return s.Check(v.world.Owner.(*World))
	}
	return nil
}

// eye returns what the root is to follow. With a Storage, it puts the stored camera in s.
func (v *View) eye(s *frameState, teleported bool) (eye hp.Root, err error) {
	switch {
	case v.Storage != nil:
		edits := v.world.Store.Edits()
		v.Storage.Move(s.camera, teleported, edits != v.edits)
		s.camera, eye = v.Storage.Camera()
		v.edits = edits
	case v.RootInUniverse && s.camera.Parent != hp.Transform{}:
		return s.camera.Root().Attach(hp.Transform{})
	default:
		eye = s.camera.Root()
	}
	return eye, nil
}

// rebaseStorage tells the Storage, if there is one, of the root in s.
func (v *View) rebaseStorage(s *frameState) {
	if v.lister.SetStored(v.Storage); v.Storage != nil {
		v.Storage.Rebase(s.root)
		s.camera, v.lister.StoredEye = v.Storage.Camera()
		s.onGPU = false
	}
}
