package render

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Options configure a Renderer. The zero value suits a GLFW window.
type Options struct {
	// ProcAddress finds OpenGL's functions. Nil means the platform's usual way.
	ProcAddress func(name string) unsafe.Pointer
	Quality     Quality
	// LogDepth uses logarithmic depth even where the driver could do reversed-Z.
	LogDepth bool
}

// Quality trades looks for speed. It changes no position.
type Quality uint8

// The qualities.
const (
	Auto Quality = iota // Low on a software driver, and High on any other
	Low                 // no multisampling; small shadow maps; most lighting done for each vertex
	High                // 4x multisampling; large, filtered shadow maps; blended triplanar textures
)

// Renderer draws pictures into a framebuffer of its own.
type Renderer struct {
	driver Driver
	limits limits
	fine   bool // the quality is High
	relay  bool // see relay.go
	frames uint64
	stats  Stats

	target    target
	programs  map[programKey]*program
	program   *program // the one in use
	frame     frameBlock
	instances cache[listKey, *instanceBuffer]
	meshes    cache[meshKey, *meshBuffers]
	textures  cache[textureKey, *texture]
	overlays  cache[*image.RGBA, *overlay]
	boxes     boxes
	shadows   shadowMaps
	quads     quads
	noInputs  uint32 // a vertex array for shaders that have no attributes
	unflushed int    // triangles
	err       error  // the first of this frame

	heavens heavens
	portals portals
	probes  probeBuffers
}

// Stats are running totals, and a count of what is held now.
type Stats struct {
	// UploadBytes counts instances, meshes, textures and effects sent to the GPU.
	// It leaves out overlays and the uniforms that every frame sets.
	UploadBytes int64
	DrawCalls   int64
	Resources   int // meshes, textures, instance buffers and programs on the GPU
}

// New returns a renderer for the context that is current on this thread.
func New(opts Options) (*Renderer, error) {
	if opts.Quality > High {
		return nil, fmt.Errorf("render: there is no quality %d; use Auto, Low or High", opts.Quality)
	}
	r := &Renderer{programs: map[programKey]*program{}}
	if err := r.meetDriver(opts); err != nil {
		return nil, err
	}
	r.fine = opts.Quality == High || opts.Quality == Auto && !r.driver.Software
	r.relay = r.limits.llvmpipe
	gl.GenVertexArrays(1, &r.noInputs)
	r.frame.init()
	r.boxes.init()
	r.quads.init()
	return r, glError("starting")
}

// Driver describes the OpenGL driver.
func (r *Renderer) Driver() Driver { return r.driver }

// Stats returns the renderer's counts.
func (r *Renderer) Stats() Stats {
	s := r.stats
	s.Resources = len(r.programs) + r.instances.len() + r.meshes.len() + r.textures.len() + r.overlays.len()
	return s
}

// Begin starts a picture of the given size in pixels, and frees what recent ones have not needed.
func (r *Renderer) Begin(width, height int) error {
	if r.programs == nil {
		return errors.New("render: the renderer is closed; make another with New")
	}
	r.frames++
	r.err, r.program, r.unflushed = nil, nil, 0
	r.instances.sweep(r.frames)
	r.meshes.sweep(r.frames)
	r.textures.sweep(r.frames)
	r.overlays.sweep(r.frames)
	return r.target.begin(width, height, r.samples(), r.limits.size)
}

func (r *Renderer) samples() int32 {
	if r.fine {
		return min(4, r.limits.samples)
	}
	return 0
}

// Finish waits until all that was asked for has been drawn.
func (r *Renderer) Finish() error {
	gl.Finish()
	return glError("drawing")
}

// Close frees all that the renderer holds on the GPU.
func (r *Renderer) Close() {
	gl.UseProgram(0) // or the last one would outlive its deletion
	r.instances.clear()
	r.meshes.clear()
	r.textures.clear()
	r.overlays.clear()
	for _, p := range r.programs {
		p.free()
	}
	r.target.free()
	r.frame.free()
	r.boxes.free()
	r.quads.free()
	r.shadows.free()
	r.heavens.free()
	r.portals.free()
	r.probes.free()
	gl.DeleteVertexArrays(1, &r.noInputs)
	*r = Renderer{driver: r.driver, stats: r.stats} // the driver may give the same names to others now
}

// fail keeps a frame's first error, for Draw to return.
func (r *Renderer) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func glError(doing string) error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("render: the graphics driver ran out of memory while %s; try a smaller size or a lower quality", doing)
	default:
		return fmt.Errorf("render: OpenGL error %#x while %s", code, doing)
	}
}
