// Package flight holds the scripted cameras. Each is a pure function of the time
// since it began, so that any run of it can be repeated.
package flight

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/optics"
)

var (
	zero = mgl64.Vec3{}
	yUp  = mgl64.Vec3{0, 1, 0}
)

// World is what flights need of their world.
type World interface {
	Terrain
	Up(c optics.Camera) mgl64.Vec3
	SiteCount() int
	SiteAt(i int) (name string, c optics.Camera)
	// Detour returns the point a part of the way along a chord of an eye's space, moved clear of what is in the way.
	Detour(eye hp.Root, scope string, chord mgl64.Vec3, part float64) mgl64.Vec3
}

// Plan is what the flights of one world go by.
type Plan struct {
	World World
	Tour  []Leg // with none, the tour circles each site in turn
	route route
}

// Names returns the names of the flights.
func Names() []string {
	return []string{"still", "drift", "walk", "orbit", "sprint", "border", "hop", "track", "tour"}
}

// Check returns an error unless the flight with a name can be flown.
func (p *Plan) Check(name string) error {
	if !slices.Contains(Names(), name) {
		return fmt.Errorf("there is no flight %.40q; use one of %s", name, strings.Join(Names(), ", "))
	}
	if name == "track" && !p.HasRoute() {
		return errors.New("the track flight follows a GPX or CSV track, and this scene has none; use another flight")
	}
	return nil
}

// At returns the camera t seconds into a flight from start. Where the leg changes, the camera jumps.
func (p *Plan) At(name string, start optics.Camera, t float64) (c optics.Camera, leg int) {
	c, leg = p.flown(name, start, t)
	p.lift(&c, name, t)
	return c, leg
}

// LegAt returns the leg that the tour is on after t seconds.
func (p *Plan) LegAt(t float64) Leg {
	leg, _, _ := p.legAt(t)
	return leg
}
