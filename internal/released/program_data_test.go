package released

import (
	"encoding/json"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// This file holds the values that a program put in its saves, with every field of the second release
// set to a value of its own. Follow a field that is renamed, but never change a value.

type vec = mgl64.Vec3

var (
	publicEnvironment = scene.Environment{
		GroundColor: color.NRGBA{90, 110, 40, 255}, Stars: true, Sun: vec{1, 2, 3},
		Ambient: 0.7, Visibility: 9e3, Shadows: true, ShadowRange: 40,
	}
	vaultEnvironment = scene.Environment{Ground: scene.NoGround, Background: color.NRGBA{10, 20, 30, 255}, Sun: vec{-1, 1, 0}, Ambient: 0.2}

	lights = map[string]material.Light{
		"metal": {Kind: material.SpotLight, Color: mgl32.Vec3{1, 0.5, 0.25}, Intensity: 900, Range: 30, InnerAngle: 10, OuterAngle: 35},
		"fence": {Kind: material.DirectionalLight, Intensity: 50},
		"dots":  {Intensity: 70},
	}
)

func texture(seed uint8, wrapU, wrapV material.Wrap, nearest bool) *material.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(picture.Pix, []uint8{seed, 100, 50, 255 - seed, 1, 2, 3, 255})
	return &material.Texture{Image: picture, WrapU: wrapU, WrapV: wrapV, Nearest: nearest}
}

func riggedMesh() *assets.Mesh {
	return &assets.Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1.5, 0}},
		Normals:   []mgl32.Vec3{{0, 0, 1}, {0.6, 0, 0.8}, {0, 0.6, 0.8}},
		UVs:       []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}},
		UVs2:      []mgl32.Vec2{{0.1, 0.2}, {0.3, 0.4}, {0.5, 0.6}},
		Tangents:  []mgl32.Vec4{{1, 0, 0, 1}, {0.8, 0, -0.6, 1}, {1, 0, 0, -1}},
		Colors:    []color.NRGBA{{1, 2, 3, 255}, {4, 5, 6, 255}, {7, 8, 9, 200}},
		Indices:   []uint32{0, 1, 2},
		Rig: &rig.Mesh{
			PerVertex: 2,
			Influences: []rig.Influence{
				{Joint: 0, Weight: 1}, {Joint: 1}, {Joint: 0, Weight: 0.75}, {Joint: 1, Weight: 0.25}, {Joint: 1, Weight: 1}, {Joint: 0},
			},
			Targets: []rig.Target{{
				Positions: []mgl32.Vec3{{0, 0, 0.1}, {0, 0.2, 0}, {0.3, 0, 0}},
				Normals:   []mgl32.Vec3{{0.01, 0, 0}, {0, 0.02, 0}, {0, 0, 0.03}},
				Tangents:  []mgl32.Vec3{{0, 0.04, 0}, {0.05, 0, 0}, {0, 0, 0.06}},
			}},
		},
	}
}

// ornaments returns objects that differ in their meshes and materials. The first two share a mesh and a texture.
func ornaments() []scene.Object {
	shared, mesh := texture(1, material.Mirror, material.Clamp, true), riggedMesh()
	layer := func(n uint8) material.Map {
		return material.Map{
			Texture: texture(n, material.Clamp, material.Mirror, n%2 == 0), SecondUVs: n != 3,
			ImageFromUV: mgl32.Mat3{2, 0, 0, 0, float32(n), 0, 0.25, 0.5, 1},
		}
	}
	shader := &material.Shader{
		Name: "glint.glsl", Source: "uniform float k; uniform vec3 tint; uniform sampler2D map; void surface(inout Surface s) {}",
		Params:   map[string][]float32{"k": {0.1}, "tint": {0.2, 0.3, 0.4}},
		Textures: map[string]*material.Texture{"map": shared}, Period: 250, Cycle: 60, Margin: 0.125,
	}
	line := []mgl32.Vec3{{0, 0, 0}, {0, 0, 0}, {2, 0, 0}, {2, 0, 0}}
	objects := []scene.Object{
		{Name: "metal", Mesh: mesh, Material: assets.Material{
			Texture: shared, Cutoff: 0.125, Gloss: 0.3, Glow: 1.5, DoubleSided: true, Shading: material.MetallicRoughness,
			Metallic: 0.6, Emissive: mgl32.Vec3{0.1, 0.2, 0.3},
			Maps: &material.Maps{Roughness: layer(2), Normal: layer(3), Occlusion: layer(4), Emissive: layer(5), NormalScale: 0.5, OcclusionStrength: 0.75},
		}},
		{Name: "glint", Mesh: mesh, Material: assets.Material{Shader: shader}},
		{Name: "glass", Shape: assets.Sphere, Material: assets.Material{Blend: true, Shading: material.SpecularGlossiness, Specular: mgl32.Vec3{0.4, 0.5, 0.6}}},
		{Name: "fence", Shape: assets.Cube, Material: assets.Material{Texture: texture(0, material.Repeat, material.Repeat, false), Triplanar: 2.5}},
		{Name: "dots", Mesh: &assets.Mesh{Positions: line, Mode: assets.Points, SizePixels: 3, SizeMetres: 0.05}, Material: assets.Material{DepthShaded: true}},
		{Name: "wire", Mesh: &assets.Mesh{Positions: line, Indices: []uint32{0, 2}, Mode: assets.Lines, SizePixels: 2}},
		{Name: "band", Material: assets.Material{Unlit: true}, Mesh: &assets.Mesh{
			Positions: line, Normals: []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 0}}, Indices: []uint32{0, 1, 2, 2, 1, 3}, Ribbon: 0.4,
		}},
		{Name: "ghost", Shape: assets.Cone},
		{Name: "drum", Shape: assets.Cylinder},
		{Name: "ring", Shape: assets.Torus},
	}
	for i := range objects {
		n := float64(i)
		objects[i].Color = color.NRGBA{uint8(10 + i), 120, 230, uint8(255 - i%2*100)}
		objects[i].Pose = hp.Pose{Position: vec{n - 5, 2, -6}, Rotation: mgl64.QuatRotate(n/10, vec{0, 1, 0}), Scale: vec{1, 1 + n/8, 0.5}}
	}
	return objects
}

var fenceParts = []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(2, 0.5, 0).Mul4(mgl32.Scale3D(1, 2, 3))}

// puppet returns a model with a skin, a morph target and each kind of channel.
func puppet() *assets.Model {
	return &assets.Model{
		Nodes: []assets.Node{
			{Name: "puppet skin", Parent: -1, Mesh: riggedMesh(), Material: assets.Material{Gloss: 0.2}, Color: color.NRGBA{200, 10, 10, 255}},
			{Name: "puppet hip", Parent: -1, Pose: hp.Pose{Position: vec{0, 0.5, 0}}},
			{Name: "puppet knee", Parent: 1, Pose: hp.Pose{Position: vec{0, 1, 0}, Scale: vec{1, 1.25, 1}}, Light: &material.Light{Intensity: 40, Range: 8}},
			{Name: "puppet eye", Parent: 2, Pose: hp.Pose{Rotation: mgl64.QuatRotate(1, vec{1, 0, 0})}, Camera: &assets.Camera{Name: "eye", FOV: 40, Near: 0.1}},
		},
		Triangles: 1, Max: vec{1, 1.5, 0},
		Animations: []rig.Animation{
			{Name: "kick", Channels: []rig.Channel{
				{Node: 1, Property: rig.Translation, Times: []float64{0, 7}, Values: []float64{0, 0.5, 0, 1, 0.5, 2}},
				{Node: 2, Property: rig.Rotation, Times: []float64{0, 9}, Values: []float64{0, 0, 0, 1, 0, 0, 0.6, 0.8}},
			}},
			{Name: "swell", Channels: []rig.Channel{
				{Node: 1, Property: rig.Scale, Interpolation: rig.Step, Times: []float64{0, 2, 8}, Values: []float64{1, 1, 1, 2, 2, 2, 3, 3, 3}},
				{Node: 0, Property: rig.Weights, Interpolation: rig.CubicSpline, Times: []float64{0, 8}, Values: []float64{0, 0, 0.3, 0.1, 1, 0}},
			}},
		},
		Bindings: []rig.Binding{{
			Node: 0, Meshes: []int{0}, Weights: []float64{0.25}, TargetNames: []string{"smile"},
			Joints: []rig.Joint{{Node: 1, InverseBind: mgl64.Translate3D(0, -0.5, 0)}, {Node: 2, InverseBind: mgl64.Translate3D(0, -1.5, 0)}},
		}},
	}
}

// odometer is a system of the program's own, with a state.
type odometer struct {
	Metres float64 `json:"Metres"`
	speed  float64
}

func (o *odometer) Step(_, dt float64) error        { o.Metres += o.speed * dt; return nil }
func (*odometer) SaveName() string                  { return "odometer" }
func (o *odometer) SaveState() ([]byte, error)      { return json.Marshal(o) }
func (o *odometer) RestoreState(state []byte) error { return json.Unmarshal(state, o) }
