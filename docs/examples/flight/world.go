package main

import (
	_ "embed"
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/terrain"
)

const rings, ringWidth = 8, 56

var (
	red, cream, dark = color.NRGBA{205, 44, 32, 255}, color.NRGBA{248, 238, 214, 255}, color.NRGBA{52, 44, 42, 255}
	gold, green      = color.NRGBA{255, 176, 30, 255}, color.NRGBA{110, 255, 170, 255}
	up, ahead        = vec{0, 1, 0}, vec{0, 0, -1}
	flames           = scene.Smoke{Rate: 40, Life: 0.9, Size: 2.5, Velocity: vec{0, 4, 0}, Spread: 2, Color: color.NRGBA{255, 110, 20, 200}, Glow: true}
	smoke            = scene.Smoke{Size: 2, Grow: 6, Velocity: vec{2, 7, -2}, Spread: 1, Color: color.NRGBA{40, 36, 34, 200}}
)

// parts make up the plane, which faces along -Z. One that is off the centre line is there on both sides.
var parts = []struct {
	name     string
	shape    assets.Shape
	color    color.NRGBA
	at, size vec
	pitch    float64 // degrees
}{
	{"", assets.Sphere, red, vec{0, 0, 0.7}, vec{1.2, 1.3, 7.6}, 0},
	{"", assets.Cylinder, cream, vec{0, 0, -2.4}, vec{1.1, 1, 1.1}, 90},
	{"", assets.Cone, red, vec{0, 0, -3.2}, vec{0.45, 0.6, 0.45}, -90},
	{"propeller", assets.Sphere, dark, vec{0, 0, -3.05}, vec{2.5, 0.14, 0.04}, 0},
	{"", assets.Sphere, dark, vec{0, 0.5, 1.4}, vec{0.7, 0.4, 1.1}, 0},
	{"", assets.Sphere, cream, vec{0, 0.75, 1.6}, vec{0.34, 0.4, 0.36}, 0},
	{"", assets.Sphere, red, vec{0, 1.9, -1}, vec{10.4, 0.2, 1.6}, 3},
	{"", assets.Sphere, cream, vec{0, -0.4, -0.4}, vec{9, 0.22, 1.8}, 3},
	{"", assets.Cylinder, dark, vec{3, 0.75, -0.7}, vec{0.06, 2.35, 0.2}, -14},
	{"", assets.Cylinder, dark, vec{0.45, 1.1, -1}, vec{0.03, 1.6, 0.1}, 0},
	{"", assets.Sphere, cream, vec{0, 0.15, 3.8}, vec{3.6, 0.1, 1.1}, 0},
	{"", assets.Sphere, red, vec{0, 0.6, 3.9}, vec{0.12, 1.7, 1.1}, 20},
	{"", assets.Cube, dark, vec{1.25, -0.9, -0.5}, vec{0.06, 1, 0.5}, 0},
	{"", assets.Sphere, cream, vec{1.25, -1.5, -0.5}, vec{0.75, 0.65, 5.2}, 0},
}

//go:embed water.glsl
var water string

// addLand streams endless hills and lakes round the camera. It is code, so a loaded world needs it again.
func addLand(world *scene.World) error {
	lakes := assets.Material{Shader: &material.Shader{Name: "water.glsl", Source: water}}
	land, err := terrain.New(terrain.Config{Seed: 5, Peak: 700, Cell: 384, Radius: 4600, Water: lakes, Props: &terrain.Props{}})
	if err == nil {
		_, err = world.AddSource(land, hp.Transform{})
	}
	return err
}

// newWorld builds everything round (0, 0, 0), and then moves it all to home.
func newWorld(home vec) (*scene.World, error) {
	world := scene.New()
	world.Environment = scene.Environment{Ground: scene.NoGround, Sun: vec{-0.8, 0.36, 0.15}, Visibility: 11e3, Shadows: true, ShadowRange: 60}
	err := addLand(world)
	add := func(o scene.Object) hp.Transform {
		node, failed := world.Add(o)
		err = errors.Join(err, failed)
		return node
	}
	plane := add(scene.Object{Name: "plane", Pose: hp.Pose{Position: vec{-250, floatDepth, 350}}})
	for _, p := range parts {
		pose := hp.Pose{Position: p.at, Scale: p.size, Rotation: mgl64.QuatRotate(mgl64.DegToRad(p.pitch), vec{1, 0, 0})}
		part := scene.Object{Name: p.name, Parent: plane, Pose: pose, Shape: p.shape, Color: p.color, Material: assets.Material{Gloss: 0.7}}
		if add(part); p.at.X() != 0 {
			part.Pose.Position[0] *= -1
			add(part)
		}
	}
	for _, x := range []float64{-5.1, 5.1} {
		tip := add(scene.Object{Parent: plane, Pose: hp.Pose{Position: vec{x, 1.9, -1}}})
		err = errors.Join(err, world.AddTrail(tip, scene.Trail{Life: 8, Width: 0.16, Color: color.NRGBA{255, 255, 255, 170}}))
	}

	for i := range rings {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / (rings + 0.5))
		at := vec{-1200 + (950-90*float64(i%2))*cos, 0, -1000 * sin}
		at[1] = 45 + 25*float64(i%3) - world.Height(at)
		pose := hp.Pose{Position: at, Rotation: hp.LookAlong(up, vec{-sin, 0, -cos}), Scale: vec{1, 1, 1}.Mul(ringWidth)}
		add(scene.Object{Name: fmt.Sprint("ring ", i+1), Pose: pose, Shape: assets.Torus, Color: gold, Material: assets.Material{Glow: 0.7}})
	}
	return world, errors.Join(err, world.MoveTo(home.Add(world.Camera.Position)))
}
