package viewer

import (
	"slices"

	"example.com/farplane/internal/units"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// cycleIndex returns the index that lies a step on from i, among n.
func cycleIndex(i, step, n int) int { return (max(i+step, -1) + n) % n }

func (s *Session) changeSpeed(notches float64) {
	s.pilot.Throttle(notches)
	s.toast("Speed: %s", units.Speed(s.pilot.Speed))
}

func (s *Session) toggleInertia(command) error {
	s.pilot.Inertial, s.pilot.Bank = !s.pilot.Inertial, 0
	s.toast("Inertial flight: %s", onOff(s.pilot.Inertial))
	return nil
}

func (s *Session) toSite(key command) error {
	w := s.Loop.World
	if key.index >= len(w.Sites) {
		s.toast("Site: this scene has %d", len(w.Sites))
		return nil
	}
	s.site, s.picked.name = key.index, ""
	w.Teleport(w.Sites[s.site].Camera)
	s.takeCamera()
	s.pilot.FitSpeed()
	s.toast("Site: %s (%d of %d)", w.Sites[s.site].Name, s.site+1, len(w.Sites))
	return nil
}

func (s *Session) toNextSite(key command) error {
	if at := siteAt(s.Loop.World); s.site < 0 {
		s.site = at
	}
	return s.toSite(command{index: cycleIndex(s.site, key.step, max(len(s.Loop.World.Sites), 1))})
}

func (s *Session) toggleTour(command) error {
	if s.Loop.World.Flight() == "tour" {
		s.takeCamera()
		s.toast("Flight: by hand")
		return nil
	}
	s.app.Paused, s.KeepSplit, s.picked.name = false, false, ""
	return s.Loop.World.Fly("tour")
}

// nextFlight passes over the flights that have a key of their own, do nothing, or do not suit the scene.
func (s *Session) nextFlight(key command) error {
	w := s.Loop.World
	others := slices.DeleteFunc(scene.Flights(), func(name string) bool { return name == "tour" || name == "still" || name == "track" })
	flights := slices.Insert(others, 0, "track") // first, since whoever has a track wants that
	i := cycleIndex(slices.Index(flights, w.Flight()), key.step, len(flights))
	for w.Fly(flights[i]) != nil {
		i = cycleIndex(i, key.step, len(flights))
	}
	s.app.Paused = false
	s.toast("Flight: %s", flights[i])
	return nil
}

func (s *Session) togglePause(command) error {
	s.app.Paused = !s.app.Paused
	return nil
}

func (s *Session) toggleDuplicate(command) error {
	stats, hasTerrain := s.Loop.Rightmost().View.Terrain()
	switch {
	case !hasTerrain:
		s.toast("This scene has no terrain. Try \"viewer cells\"")
		return nil
	case stats.Duplicate:
		s.toast("Terrain: shift in place")
	default:
		s.toast("Terrain: duplicate")
	}
	s.Loop.World.SetDuplicate(!stats.Duplicate)
	return nil
}

func (s *Session) toggleHUD(command) error {
	if s.Detail == FullHUD {
		s.Detail = Captions
	} else {
		s.Detail = FullHUD
	}
	return nil
}

func (s *Session) toggleQuality(command) error {
	quality, name := render.Low, "low"
	if s.quality == render.Low || s.quality == render.Auto && s.app.Renderer().Driver().Software {
		quality, name = render.High, "high"
	}
	if err := s.app.SetQuality(quality); err != nil {
		return err
	}
	s.quality = quality
	s.toast("Quality: %s", name)
	return nil
}

func (s *Session) escape(command) error {
	switch {
	case s.State.Help != nil:
		s.State.Help = nil
	case s.State.Error != "":
		s.State.Error = ""
	case s.captured:
		s.captured = false
	case s.picked.name != "":
		s.picked.name = ""
	case s.timeline.chased >= 0:
		s.timeline.chased = -1
	default:
		s.app.Quit()
	}
	return nil
}
