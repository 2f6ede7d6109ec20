package viewer

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/hud"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// notes say in a few words what each kind of strategy does.
var notes = map[string]string{
	"none": "plain float32", "camera": "every frame", "grid": "cell by cell", "distance": "when far",
	"timer": "by the clock", "teleport": "on a jump", "player": "the world turns", "budget": "when needed", "eye": "on the GPU",
}

func titleOf(s origin.Strategy) string { return fmt.Sprint(s) }

// kindOf returns a strategy's name without its value.
func kindOf(s origin.Strategy) string {
	kind, _, _ := strings.Cut(titleOf(s), ":")
	return kind
}

// describe fills in what the HUD says of the world.
func (p *Presenter) describe(panes []pane) {
	s, w := &p.state, p.Loop.World
	s.Views, s.Rows, s.Scene, s.Map.Size = s.Views[:0], s.Rows[:0], "", 0
	s.Brief = p.Dress != FullHUD
	named := p.Dress == FullHUD || p.shown()&Graph != 0 || p.Dress == Captions && (len(p.Loop.Main()) > 1 || p.tour.split != nil)
	for i := range panes {
		if pane := &panes[i]; pane.Inset() && p.Dress != Bare || !pane.Inset() && named {
			s.Views = append(s.Views, p.view(pane))
		}
	}
	if p.Dress != FullHUD {
		return
	}
	s.Scene, s.Site, s.Speed = p.Name, "", stilled(p.pace.speed())
	if i := siteAt(w); i >= 0 {
		s.Site = w.Sites[i].Name
	}
	if flight := w.Flight(); flight != "" {
		s.Mode, s.SetSpeed = flight, 0
	}
	s.Position, _ = w.Camera.UniversePosition()
	p.chart()
	p.rows.place(s, w)
	p.rows.zones(s, w)
	p.rows.terrain(s, p.rightmost().View)
	p.picked.describe(s)
}

func (p *Presenter) view(pane *pane) hud.View {
	frame, eye := pane.View.Home().Frame, pane.List.Camera.Eye.M
	x, y, z := math.Abs(float64(eye[0])), math.Abs(float64(eye[1])), math.Abs(float64(eye[2]))
	v := hud.View{
		Strategy: pane.title, Note: pane.note, Cell: frame.Origin().Cell, Rebases: int64(frame.Shifts()),
		RootDistance: mgl64.Vec3{x, y, z}.Len(),
		Step:         hp.Step32(max(x, y, z, 1)), // with the root at the eye, that of something a metre off
	}
	if anchor := frame.Root().Anchor; anchor != (hp.Transform{}) {
		v.Anchor = cmp.Or(p.Loop.World.Name(anchor), "an object")
	}
	if pane.View.Home().Pinned {
		v.Note = "pinned"
	}
	if pane.Inset() {
		v.Picture, v.Note = pane.Area, p.Loop.World.Inset.Name
	} else if p.shown()&Graph != 0 {
		v.Errors = &pane.errors
	}
	return v
}

// stilled returns a speed, or 0 for one so low that it is only the rounding of a body at rest.
func stilled(metresPerSecond float64) float64 {
	if metresPerSecond < 1e-5 {
		return 0
	}
	return metresPerSecond
}

// siteAt returns the index of the nearest site that the camera is still at, or -1.
func siteAt(w *scene.World) int {
	nearest, least := -1, math.Inf(1)
	for i := range w.Sites {
		site := &w.Sites[i].Camera
		cameraFromSite, err := w.Camera.Root().FromRoot(site.Root())
		distance := cameraFromSite.Point(mgl64.Vec3{}).Len()
		if err == nil && site.Scope == w.Camera.Scope && distance < min(least, reachOf(site)) {
			nearest, least = i, distance
		}
	}
	return nearest
}

// reachOf returns the metres within which a camera is at a site: a stroll round it,
// or for a view from afar, half the way to what it looks at.
func reachOf(site *scene.Camera) float64 {
	focus := cmp.Or(site.Focus, 10)
	return max(min(20*focus, 100), focus/2)
}

// chart fills in the map, where there is a plane to draw.
func (p *Presenter) chart() {
	const mostSites = 64
	w, m := p.Loop.World, &p.state.Map
	if w.Environment.Ground != scene.Plane || w.Camera.Scope != "" {
		return
	}
	flat := func(v mgl64.Vec3) [2]float64 { return [2]float64{v[0], v[2]} }
	universeFromView, _ := hp.Root{}.FromRoot(w.Camera.Root())
	m.Size, m.Centre, m.Forward = scene.PlaneWidth, flat(w.Datum()), flat(universeFromView.Vector(ahead))
	m.Sites = m.Sites[:0]
	for _, site := range w.Sites[:min(len(w.Sites), mostSites)] {
		if at, err := site.Camera.UniversePosition(); err == nil && site.Camera.Scope == "" {
			m.Sites = append(m.Sites, flat(at))
		}
	}
}
