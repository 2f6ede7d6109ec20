package scene

import (
	"context"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
	"example.com/farplane/scene/internal/divide"
	"example.com/farplane/scene/internal/scenefile"
)

func environmentOf(k *scenefile.Environment) Environment {
	e := Environment{
		Ground:      Ground(max(slices.Index([]string{Plane: "plane", NoGround: "none", Earth: "earth"}, k.Ground), 0)),
		GroundColor: color.NRGBA(k.GroundColor), Background: color.NRGBA(k.Background), Stars: k.Stars,
		Ambient: k.Ambient, Visibility: float64(k.Visibility), Shadows: k.Shadows, ShadowRange: float64(k.ShadowRange),
	}
	if k.Sun != nil {
		e.Sun = mgl64.Vec3(*k.Sun)
	}
	return e
}

// builder turns a scene file into a world.
type builder struct {
	ctx      context.Context
	world    *World
	file     *scenefile.Scene
	folder   string // that paths are relative to
	loader   Loader
	textures map[string]*material.Texture
	demands  scenefile.Demands
	cutter   divide.Cutter
	warmUp   float64 // the seconds that effects need to reach their full length
	placed   []placedObject
	field    fieldMembers

	modelBuilder
	zoneBuilder
}

func (b *builder) build() (err error) {
	w, spec := b.world, b.file
	w.Environment = environmentOf(&spec.Environment)
	if spec.Origin != nil {
		if w.Strategy, err = spec.Origin.Parse(); err != nil {
			return spec.Origin.Wrap(err)
		}
	}
	if w.Split, err = parseSplit(spec.Split); err != nil {
		return spec.Wrap(err)
	}
	for _, stage := range []func() error{
		spec.AdmitScopes,
		func() error { return b.addObjects(spec.Objects, placement{}) },
		b.addScopes, b.addListedField, b.addTerrain,
		w.poseAtStart, b.addCameras, b.finishModels, b.addInset, b.addTour, b.warmEffects, b.finishZones,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return w.Step(0)
}
