package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/textfile"
)

type light struct {
	Type      string
	Color     []float64
	Intensity *float64
	Range     float64
	Spot      struct{ InnerConeAngle, OuterConeAngle float64 }
}

type camera struct {
	Name        string
	Perspective *struct{ YFOV, ZNear float64 }
}

// attach gives a node its light and its camera, if it has them.
func (r *reader) attach(out *draft.Node, n *node) (err error) {
	if index := n.Extensions.Light.Light; index != nil {
		if out.Light, err = r.light(*index); err != nil {
			return fmt.Errorf("KHR_lights_punctual: %w", err)
		}
	}
	if n.Camera != nil {
		out.Camera, err = r.camera(*n.Camera, n.Name)
	}
	return err
}

// light returns nil for a black one.
func (r *reader) light(index whole) (*material.Light, error) {
	source, err := item(r.doc.Extensions.Lights.Lights, "lights", index)
	if err != nil {
		return nil, err
	}
	l := &material.Light{Intensity: *cmp.Or(source.Intensity, new(1.0)), Range: source.Range}
	switch source.Type {
	case "point":
	case "directional":
		l.Kind = material.DirectionalLight
	case "spot":
		// Exporters round π/2 upward, and let the inner angle pass the outer one.
		l.Kind, l.OuterAngle = material.SpotLight, min(mgl64.RadToDeg(cmp.Or(source.Spot.OuterConeAngle, math.Pi/4)), 90)
		l.InnerAngle = min(mgl64.RadToDeg(source.Spot.InnerConeAngle), l.OuterAngle)
	default:
		return nil, fmt.Errorf("lights[%d]: type %s is unknown; use point, spot or directional", index, textfile.Quote(source.Type))
	}
	color := mgl64.Vec3{1, 1, 1}
	if err := cmp.Or(fill(color[:], source.Color, "color"), l.Check()); err != nil {
		return nil, fmt.Errorf("lights[%d]: %w", index, err)
	}
	if l.Color = clamped(color, 1e6); l.Color.Len() == 0 {
		return nil, nil
	}
	return l, nil
}

// camera returns a camera with zero for what the file leaves out.
func (r *reader) camera(index whole, nodeName string) (*draft.Camera, error) {
	source, err := item(r.doc.Cameras, "cameras", index)
	if err != nil {
		return nil, err
	}
	c := &draft.Camera{Name: cmp.Or(nodeName, source.Name, fmt.Sprintf("camera-%d", index))}
	p := source.Perspective
	if p == nil {
		r.job.Warn("Orthographic cameras are given a perspective view.")
		return c, nil
	}
	c.YFOV, c.ZNear = p.YFOV, p.ZNear
	return c, nil
}
