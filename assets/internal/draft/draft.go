// Package draft holds what the model readers share: a model as its file gives
// it, still in float64, and the means to fetch the files that it refers to.
package draft

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
)

// The limits of a model, which docs/models.md lists.
const (
	MaxBytes           = 4 << 30 // of a model and all that it refers to
	MaxTriangles       = 100_000_000
	MaxVertices        = 100_000_000
	MaxPlacedTriangles = 1_000_000_000 // counting each use of a mesh
	MaxNodes           = 2_000_000
	MaxDepth           = 1000
	MaxCoordinate      = 1e30
	MaxImageSide       = 16384
	MaxPixels          = 1 << 30 // of all images together
)

// Shared nodes and packed images let a tiny file ask for gigabytes, so past these
// amounts a model must pay for them in bytes. A real instance takes at least 12.
const (
	freeNodes     = 100_000
	bytesPerNode  = 2
	freePixels    = 1 << 26
	pixelsPerByte = 256
)

// Model is a tree of surfaces in the axes of its file.
type Model struct {
	Nodes []Node // a parent comes before its children
	// Center is an Earth-fixed (X, Y, Z) that all nodes are relative to, or nil.
	Center *mgl64.Vec3
	// YUpByRule is true if the format itself says that +Y is up.
	YUpByRule bool

	Animations []rig.Animation
	Bindings   []rig.Binding // with no Meshes yet
	// ZUpExporter is the program that wrote the file, if it is known to write z-up.
	ZUpExporter string
}

// Node is a named space that holds surfaces.
type Node struct {
	Name           string
	Parent         int        // -1 at the top
	ParentFromNode mgl64.Mat4 // affine; may be sheared or singular
	Surfaces       []Surface
	// Movable is true if the node has no transform and no children, so that it
	// may itself be moved to the centre of its mesh.
	Movable bool

	Index   int // in the file's own list of nodes, or -1; glTF only
	Light   *material.Light
	Camera  *Camera
	Feature *Feature // of an instance

	Binding int      // the index of the binding that deforms its surfaces plus one, or 0
	Pose    *hp.Pose // if not nil, the one pose that ParentFromNode must be kept as
}

// SetPose sets Pose and ParentFromNode.
func (n *Node) SetPose(pose hp.Pose) {
	n.Pose, n.ParentFromNode = &pose, hp.Identity().Child(pose).Mat4()
}

// Camera is a camera as its file gives it. A value may be out of range.
type Camera struct {
	Name  string
	YFOV  float64 // radians
	ZNear float64
}

// Feature is a row of a property table.
type Feature struct {
	ID    uint32
	Table int
}

// NoFeature is the id of what belongs to no feature.
const NoFeature = math.MaxUint32

// Surface is geometry with a material. Surfaces may share their geometry.
type Surface struct {
	Geometry     *Geometry
	Material     material.Material
	Color        color.NRGBA
	FeatureTable int          // that Geometry.Features index, or -1
	Posed        []mgl64.Vec3 // the positions, deformed as they are at rest; nil if that changes nothing
}

// Geometry is one or more triangles, lines or points, and only the vertices that they use.
type Geometry struct {
	Positions            []mgl64.Vec3
	Normals              []mgl32.Vec3 // of unit length; like the next five, one for each position or nil
	Tangents             []mgl32.Vec4
	UVs, UVs2            []mgl64.Vec2
	Colors               []color.NRGBA
	Features             []uint32
	Indices              []uint32
	VerticesPerPrimitive int     // indices for each primitive: 1 for points, 2 for lines, 3 for triangles
	Narrow               bool    // the positions are float32 values already
	Periodic             [2]bool // adding 2 to U, or to V, of UVs changes nothing that is seen

	Rig    *rig.Mesh // or nil
	Joints int       // how many joints a skin needs for it
}

// Primitives returns the number of triangles, lines or points.
func (g *Geometry) Primitives() int { return len(g.Indices) / g.VerticesPerPrimitive }

// Periodic returns the value of Geometry.Periodic for a surface with this texture, which may be nil.
func Periodic(t *material.Texture) [2]bool {
	return [2]bool{t != nil && t.WrapU != material.Clamp, t != nil && t.WrapV != material.Clamp}
}

// InRange reports whether x is a number no larger than MaxCoordinate.
func InRange(x float64) bool { return math.Abs(x) <= MaxCoordinate }

// Unit clamps x to the range from 0 to 1.
func Unit(x float64) float64 { return min(max(x, 0), 1) }

// Byte rounds a value from 0 to 1 to eight bits.
func Byte(x float64) uint8 { return uint8(Unit(x)*255 + 0.5) }

// Direction returns v at unit length, or zero if v has no direction.
func Direction(v mgl64.Vec3) mgl32.Vec3 {
	length := v.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(v[0] / length), float32(v[1] / length), float32(v[2] / length)}
}

// MendNormals gives each zero normal the direction of a triangle that uses it,
// and reports whether there was one.
func (g *Geometry) MendNormals() (mended bool) {
	if g.Normals == nil {
		return false
	}
	for i, v := range g.Indices {
		if g.Normals[v] == (mgl32.Vec3{}) {
			if mended = true; g.VerticesPerPrimitive < 3 {
				break
			}
			t := g.Indices[i-i%3:]
			a, b, c := g.Positions[t[0]], g.Positions[t[1]], g.Positions[t[2]]
			g.Normals[v] = Direction(b.Sub(a).Cross(c.Sub(a)))
		}
	}
	for v := 0; mended && v < len(g.Normals); v++ {
		if g.Normals[v] == (mgl32.Vec3{}) { // its triangles have no area
			g.Normals[v][1] = 1
		}
	}
	return mended
}

// SRGB encodes linear light from 0 to 1 in eight bits.
func SRGB(linear float64) uint8 {
	if linear <= 0.0031308 {
		return Byte(12.92 * linear)
	}
	return Byte(1.055*math.Pow(linear, 1/2.4) - 0.055)
}

// Linear undoes SRGB.
func Linear(srgb uint8) float64 {
	x := float64(srgb) / 255
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}
