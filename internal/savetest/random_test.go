package savetest

import (
	"encoding/json"
	"fmt"
	"hash/crc64"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/nav"
	"example.com/farplane/scene/physics"
)

type vec = mgl64.Vec3

// A turn is one change to a run. It draws the same values in equal runs.
type turn struct {
	*run
	*rand.Rand
	chosen []string // the paths of the objects that it chose, for a report
}

func oneOf[T any](t *turn, values ...T) T { return values[t.IntN(len(values))] }

// often returns a value, or one time in three the zero one, which asks for a default or takes something away.
func often[T any](t *turn, value T) (zero T) { return oneOf(t, value, value, zero) }

func (t *turn) flip() bool                        { return t.IntN(2) == 0 }
func (t *turn) between(low, high float64) float64 { return low + (high-low)*t.Float64() }
func (t *turn) byte() uint8                       { return uint8(1 + t.IntN(255)) }
func (t *turn) text() string                      { return fmt.Sprint(oneOf(t, "n", "é\""), t.IntN(1000)) }
func (t *turn) color() color.NRGBA {
	return color.NRGBA{t.byte(), t.byte(), t.byte(), oneOf(t, 255, t.byte())}
}

func (t *turn) vector(most float64) vec {
	return vec{t.between(-most, most), t.between(-most, most), t.between(-most, most)}
}

func (t *turn) unit32() mgl32.Vec3 { return mgl32.Vec3{t.Float32(), t.Float32(), t.Float32()} }

func (t *turn) rotation(most float64) mgl64.Quat {
	return mgl64.QuatRotate(t.between(-most, most), t.vector(1).Normalize())
}

func (t *turn) scale() vec { return t.vector(0.5).Add(vec{1, 1, 1}) }

// position returns a place in a parent's space that is likely to be in view.
func (t *turn) position(parent hp.Transform) vec {
	if parent != (hp.Transform{}) {
		return t.vector(2)
	}
	camera, _ := t.Camera.UniversePosition() // or else the origin will do
	return camera.Add(t.vector(3)).Add(vec{0, 2, -12})
}

func (t *turn) pose(parent hp.Transform) hp.Pose {
	return hp.Pose{Position: t.position(parent), Rotation: often(t, t.rotation(1)), Scale: oneOf(t, vec{}, vec{}, vec{}, t.scale())}
}

// objects returns the objects in order of their paths.
func (r *run) objects() []hp.Transform {
	all := paths(r.World)
	delete(all, hp.Transform{})
	return slices.SortedFunc(maps.Keys(all), func(a, b hp.Transform) int { return strings.Compare(all[a], all[b]) })
}

var hashTable = crc64.MakeTable(crc64.ISO)

// such chooses an object that fits, or returns the universe. It goes by a hash
// of each path, so that leaving out an earlier change seldom alters the choice.
func (t *turn) such(fits func(hp.Transform, scene.Object) bool) hp.Transform {
	objects := slices.Collect(t.Objects())
	return t.suchNode(func(node hp.Transform, o scene.Object) bool { return slices.Contains(objects, node) && fits(node, o) })
}

// suchNode also chooses among the nodes of scopes and doorways.
func (t *turn) suchNode(fits func(hp.Transform, scene.Object) bool) (best hp.Transform) {
	all, salt, least := paths(t.World), t.Uint64(), ^uint64(0)
	for object, path := range all {
		o, err := t.Describe(object)
		if hash := rand.NewPCG(salt, crc64.Checksum([]byte(path), hashTable)).Uint64(); err == nil && hash < least && fits(object, o) {
			best, least = object, hash
		}
	}
	t.chosen = append(t.chosen, all[best])
	return best
}

func (t *turn) object() hp.Transform {
	return t.such(func(hp.Transform, scene.Object) bool { return true })
}

func (t *turn) node() hp.Transform {
	return t.suchNode(func(hp.Transform, scene.Object) bool { return true })
}

func (t *turn) drawn() hp.Transform {
	return t.such(func(_ hp.Transform, o scene.Object) bool { return o.Mesh != nil || o.Shape != assets.NoShape })
}

// space returns a node or the universe.
func (t *turn) space() hp.Transform {
	if t.flip() {
		return hp.Transform{}
	}
	return t.node()
}

func (t *turn) scope() string { return t.ScopeOf(t.object()) }

func (t *turn) camera() scene.Camera {
	parent := t.space()
	return scene.Camera{
		Parent: parent, Position: t.position(parent).Add(vec{0, 0, 12}), Rotation: often(t, t.rotation(0.3)), Scope: t.ScopeOf(parent),
		FOV: often(t, t.between(40, 100)), Near: often(t, t.between(0.01, 0.1)), Far: often(t, t.between(1e9, 1e10)), Focus: often(t, t.between(5, 20)),
	}
}

func (t *turn) texture() *material.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i := range picture.Pix {
		picture.Pix[i] = t.byte()
	}
	return &material.Texture{Image: picture, WrapU: material.Wrap(t.IntN(3)), WrapV: material.Wrap(t.IntN(3)), Nearest: t.flip()}
}

func (t *turn) material() assets.Material {
	if o, err := t.Describe(t.space()); err == nil && t.flip() {
		return o.Material // which shares its textures and its shader
	}
	layer := func() material.Map {
		return material.Map{Texture: t.texture(), SecondUVs: t.flip(), ImageFromUV: often(t, mgl32.Scale2D(1+t.Float32(), 2))}
	}
	return assets.Material{
		Texture: often(t, t.texture()), Triplanar: often(t, t.between(1, 3)), Cutoff: often(t, t.Float32()), Gloss: t.Float32(), Glow: t.Float32(),
		Unlit: t.flip(), DoubleSided: t.flip(), DepthShaded: t.flip(), Blend: t.flip(),
		Shading: material.Shading(t.IntN(3)), Metallic: t.Float32(), Specular: t.unit32(), Emissive: t.unit32(),
		Maps: often(t, &material.Maps{Roughness: layer(), Normal: layer(), Occlusion: layer(), Emissive: layer(), NormalScale: t.Float32(), OcclusionStrength: t.Float32()}),
		Shader: often(t, &material.Shader{
			Name: t.text(), Source: "uniform float k; uniform sampler2D map; void surface(inout Surface s) {}",
			Params: map[string][]float32{"k": {t.Float32()}}, Textures: map[string]*material.Texture{"map": t.texture()},
			Period: often(t, t.between(1, 9)), Cycle: often(t, t.between(1, 9)), Margin: t.Float32(),
		}),
	}
}

func (t *turn) mesh() *assets.Mesh {
	if o, err := t.Describe(t.space()); err == nil && o.Mesh != nil {
		return o.Mesh
	}
	three := func() []mgl32.Vec3 { return []mgl32.Vec3{t.unit32(), t.unit32(), t.unit32()} }
	uvs := func() []mgl32.Vec2 { return []mgl32.Vec2{t.unit32().Vec2(), t.unit32().Vec2(), t.unit32().Vec2()} }
	switch t.IntN(6) {
	case 0:
		return &assets.Mesh{Positions: three(), Mode: assets.Points, SizePixels: 1 + t.Float32(), SizeMetres: t.Float32()}
	case 1:
		return &assets.Mesh{Positions: three(), Mode: assets.Lines, Indices: []uint32{0, 2}}
	case 2:
		return assets.Ribbon([]vec{t.vector(1), t.vector(1)}, 0.1)[0].Mesh
	}
	return &assets.Mesh{
		Positions: []mgl32.Vec3{{-2, t.Float32(), -2}, {0, t.Float32(), 2}, {2, t.Float32(), -2}}, Indices: []uint32{0, 1, 2},
		Normals: often(t, three()), UVs: uvs(), UVs2: often(t, uvs()), Colors: often(t, []color.NRGBA{t.color(), t.color(), t.color()}),
		Tangents: often(t, []mgl32.Vec4{{1, 0, 0, 1}, {0, 0, 1, -1}, {1, 0, 0, -1}}),
		Rig: often(t, &rig.Mesh{
			PerVertex: 1, Influences: []rig.Influence{{Weight: 1}, {Joint: 1, Weight: 1}, {Weight: 1}},
			Targets: []rig.Target{{Positions: three(), Normals: often(t, three()), Tangents: often(t, three())}},
		}),
	}
}

func (t *turn) environment() scene.Environment {
	return scene.Environment{
		Ground: oneOf(t, scene.Plane, scene.Plane, scene.NoGround), GroundColor: often(t, t.color()), Background: often(t, t.color()), Stars: t.flip(),
		Sun: often(t, t.vector(1)), Ambient: t.Float64(), Visibility: t.between(100, 1e4), Shadows: t.flip(), ShadowRange: t.between(10, 100),
	}
}

func (t *turn) strategy() origin.Strategy {
	size := t.between(0.1, 3)
	return oneOf[origin.Strategy](t, origin.None{}, origin.Camera{}, origin.Eye{}, origin.Teleport{}, origin.Player{}, origin.Budget{Pixels: size},
		origin.Distance{Threshold: size}, origin.Timer{Period: size / 10}, origin.Grid{Cell: 4 * size, Margin: often(t, size/2)})
}

func (t *turn) motion(object hp.Transform) physics.Motion {
	return physics.Motion{
		Position: often(t, t.position(object.Parent())), Rotation: often(t, t.rotation(1)), Velocity: often(t, t.vector(1)), Spin: often(t, t.vector(0.5)),
		Swing: often(t, physics.Swing{Offset: t.vector(1), Angle: t.vector(0.3), Period: t.between(2, 5), Phase: t.Float64()}),
		Orbit: often(t, physics.Orbit{Center: t.vector(1), Axis: often(t, t.vector(1)), Period: t.between(4, 9), Turn: t.flip()}),
	}
}

// floor returns a navigation mesh in the shape of an L.
func (t *turn) floor() (*nav.Mesh, error) {
	y := t.Float64()
	return nav.NewMesh([]vec{{0, y, 0}, {2, y, 0}, {2, y, 2}, {0, y, 2}, {5, y, 0}, {5, y, 2}, {2, y, 6}, {0, y, 6}}, [][]int{{0, 1, 2, 3}, {1, 4, 5, 2}, {3, 2, 6, 7}})
}

// odometer is a system of a program's own, with a state.
type odometer struct{ Metres, Speed float64 }

func (o *odometer) Step(_, dt float64) error        { o.Metres += o.Speed * dt; return nil }
func (*odometer) SaveName() string                  { return "odometer" }
func (o *odometer) SaveState() ([]byte, error)      { return json.Marshal(o) }
func (o *odometer) RestoreState(state []byte) error { return json.Unmarshal(state, o) }
