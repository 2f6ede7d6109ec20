package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// newPasses returns the passes in the order that they run for each list. Opaque things
// come near to far, since a pixel that is already covered costs the next pass nothing.
func newPasses() []pass {
	return []pass{
		new(clearPass), // and what is seen through portals
		new(shadowPass),
		cameraPass{},
		new(eyeDomePass),
		objectPass{},
		groundPass{},
		skyPass{},
		new(globePass),
		new(blendPass),
		new(quadPass),
	}
}

// pass draws one part of a list. It finds the state that resetState sets, and leaves it so.
// From cameraPass on, it also finds the picture's framebuffer and the Frame block bound.
type pass interface {
	draw(r *Renderer, v view)
	free()
}

// view is a list, and where it is drawn. Rectangles are in window pixels.
type view struct {
	*drawlist.List
	viewport image.Rectangle
	area     image.Rectangle // the part of the viewport to draw
	opening  []mgl32.Vec3    // the outline of the portal that the list is seen through, if any
	features features        // those that the whole list shares
}

// stateless is embedded in a pass that holds nothing on the GPU.
type stateless struct{}

func (stateless) free() {}

// cameraPass draws nothing. It binds the picture and the camera for the passes after it.
type cameraPass struct{ stateless }

func (cameraPass) draw(r *Renderer, v view) { r.bindCamera(v) }
