package assets

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets/rig"
)

// Mesh is a list of triangles, lines or points around its own origin. Once it has
// been added to a scene, it must not change unless the scene is told.
type Mesh struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3  // one for each position, or nil for flat shading
	UVs       []mgl32.Vec2  // one for each position, or nil; (0, 0) is an image's top left
	Colors    []color.NRGBA // sRGB, one for each position, or nil
	// Indices has three for each triangle, counter-clockwise seen from outside, two for
	// each line, or one for each point. A mesh of points with none draws every position.
	Indices []uint32

	// Ribbon, if above zero, makes the mesh a band of that width in metres, which
	// faces the camera and is never drawn thinner than a few pixels. Each point of
	// the centre line is then given twice, with the line's unit direction as the
	// normal of one and its opposite as the normal of the other.
	Ribbon float32

	// Mode says what the indices describe. Lines and points without normals are unlit.
	Mode Mode
	// SizePixels is the width of a line or a point on the screen; 0 means 1.
	// SizeMetres is a point's width in the world, whatever its object's scale. A point is
	// drawn at the larger of the two, so it grows as the camera nears it.
	SizePixels, SizeMetres float32

	// Rig has the mesh's skin weights and morph targets, or is nil. They have no effect
	// until an object with the mesh is given a pose. Its lines are one pixel wide.
	Rig *rig.Mesh
}

// Mode is the kind of primitive that a mesh is made of.
type Mode uint8

// The modes.
const (
	Triangles Mode = iota
	Lines
	Points
)

// Primitives returns the number of the mesh's triangles, lines or points.
func (m *Mesh) Primitives() int {
	switch {
	case m.Mode == Triangles:
		return len(m.Indices) / 3
	case m.Mode == Lines:
		return len(m.Indices) / 2
	case len(m.Indices) == 0:
		return len(m.Positions)
	}
	return len(m.Indices)
}

// Material says how a surface looks. Materials are comparable, and the zero one
// is matt. A surface's colour is that of its object, times its vertex colour,
// times its texture.
type Material struct {
	Texture *Texture
	// Triplanar, if above zero, projects the texture along the axes of the world,
	// repeating at that many metres. The mesh then needs no UVs.
	Triplanar   float64
	Cutoff      float32 // where alpha is below this, nothing is drawn
	Gloss       float32 // from 0, matt, to 1, polished
	Glow        float32 // light given off, as a multiple of the surface's colour
	Unlit       bool    // exactly the surface's colour: no light, haze or tone curve
	DoubleSided bool
	// Shader, if not nil, starts from the surface that the other fields describe, and changes it.
	Shader *Shader
}

// Texture is an sRGB image. It must not change once it has been added to a scene.
type Texture struct {
	Image        *image.NRGBA
	WrapU, WrapV Wrap
	Nearest      bool // magnify into sharp squares
}

// Wrap says what lies past the edge of a texture.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
