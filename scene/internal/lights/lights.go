// Package lights holds a world's point, spot and directional lights, and lists those that matter to a picture.
package lights

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/paint"
)

const (
	// mostListed is the most lights in a draw list.
	mostListed = 255
	// faintest is the share of sunlight at which a light with no range of its own ends.
	faintest = 1.0 / 256
)

// system holds the lights of a world.
type system struct {
	world  *core.World
	lights []light
	index  map[hp.Transform]int // into lights
	seen   []seenLight          // scratch
}

type light struct {
	material.Light
	node hp.Transform
}

type seenLight struct {
	drawlist.Light
	importance float64
}

// Set gives an object a light, in place of any that it had. The zero Light takes it away.
func Set(w *core.World, object hp.Transform, l material.Light) error {
	if !w.Owns(object) {
		return hp.ErrStale
	}
	if err := l.Check(); err != nil {
		return fmt.Errorf("scene: %w", err)
	}
	s := core.Shared[system](w)
	s.world = w
	if i, known := s.index[object]; known {
		s.lights[i].Light = l
		return nil
	}
	if s.index == nil {
		s.index = map[hp.Transform]int{}
	}
	s.index[object], s.lights = len(s.lights), append(s.lights, light{l, object})
	return nil
}

// Of returns an object's light, or the zero Light.
func Of(w *core.World, object hp.Transform) material.Light {
	s := core.Find[system](w)
	if s == nil {
		return material.Light{}
	}
	if i, known := s.index[object]; known && object.Alive() {
		return s.lights[i].Light
	}
	return material.Light{}
}

func (l *light) gone() bool { return !l.node.Alive() || l.Light == material.Light{} }

// Step forgets the lights that were taken away, or whose objects were removed.
func (s *system) Step(_, _ float64) error {
	before := len(s.lights)
	if s.lights = slices.DeleteFunc(s.lights, func(l light) bool { return l.gone() }); len(s.lights) < before {
		clear(s.index)
		for i := range s.lights {
			s.index[s.lights[i].node] = i
		}
	}
	return nil
}

// Paint lists the lights that reach into the view, those that look brightest from the camera first.
func (s *system) Paint(c *paint.Canvas) {
	s.seen = s.seen[:0]
	for i := range s.lights {
		l := &s.lights[i]
		if l.gone() || l.Intensity == 0 {
			continue
		}
		importance, inView := l.importance(c)
		if inView && s.world.ScopeOf(l.node) == c.Scope && s.world.Visible(l.node) {
			s.seen = append(s.seen, seenLight{l.inRoot(c.Root), importance})
		}
	}
	slices.SortStableFunc(s.seen, func(a, b seenLight) int { return cmp.Compare(b.importance, a.importance) })
	for i := range min(len(s.seen), mostListed) {
		c.List.Lights = append(c.List.Lights, s.seen[i].Light)
	}
}

func (l *light) reach() float64 {
	return cmp.Or(l.Range, math.Sqrt(l.Intensity/(faintest*material.SunLux)))
}

// importance returns about how much a light adds to a picture, and whether it can light even a pixel of it.
func (l *light) importance(c *paint.Canvas) (_ float64, inView bool) {
	if l.Kind == material.DirectionalLight {
		return math.Inf(1), true
	}
	viewFromLight, err := c.Camera.From(l.node)
	at, reach := viewFromLight.Point(mgl64.Vec3{}), l.reach()
	if err != nil || at[2] > reach || reach*c.Focal < at.Len()/2 {
		return 0, false
	}
	for axis, tan := range c.Tan {
		if math.Abs(at[axis])+tan*at[2] > reach*math.Hypot(1, tan) {
			return 0, false
		}
	}
	return l.Intensity / (at.LenSqr() + reach*reach/100), true
}

func (l *light) inRoot(root hp.Root) drawlist.Light {
	rootFromLight, _ := root.From(l.node) // both are alive
	light := drawlist.Light{
		Direction: geom.Single(rootFromLight.Vector(mgl64.Vec3{0, 0, -1}).Normalize()),
		Color:     cmp.Or(l.Color, mgl32.Vec3{1, 1, 1}).Mul(float32(l.Intensity / material.SunLux)),
		CosOuter:  -1,
	}
	if l.Kind != material.DirectionalLight {
		light.Position, light.Range = hp.NarrowPoint(&rootFromLight, mgl64.Vec3{}).M, float32(min(max(l.reach(), 1e-9), 1e18))
	}
	if l.Kind == material.SpotLight {
		cos := func(degrees float64) float32 { return float32(math.Cos(mgl64.DegToRad(degrees))) }
		light.CosInner, light.CosOuter = cos(l.InnerAngle), cos(cmp.Or(l.OuterAngle, 45))
	}
	return light
}
