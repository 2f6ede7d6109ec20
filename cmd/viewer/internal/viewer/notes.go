package viewer

import (
	"encoding/json"
	"strings"

	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// sessionNotes are the user's settings, as a save keeps them.
type sessionNotes struct {
	Viewer    int              `json:"Viewer"` // the version of these notes
	Source    Source           `json:"Source"`
	Pilot     *pilot.FlyCamera `json:"Pilot"`
	Aids      uint8            `json:"Aids"`
	Paused    bool             `json:"Paused"`
	Opening   bool             `json:"Opening"`
	KeepSplit bool             `json:"KeepSplit"`
	Map       bool             `json:"Map,omitempty"`
}

const notesVersion = 1

func (s *Session) notes() ([]byte, error) {
	source := s.source
	if !source.builtIn() {
		source.Scene, source.More = absolute(source.Scene), nil
		for _, path := range s.source.More {
			if strings.Contains(path, "://") {
				path, _, _ = strings.Cut(path, "?") // which may hold a key
			}
			source.More = append(source.More, absolute(path))
		}
	}
	if !s.sourceKnown() {
		source = Source{}
	}
	return json.Marshal(sessionNotes{notesVersion, source, s.pilot, uint8(s.Aids), s.app.Paused, s.drifting, s.KeepSplit, s.mapMode})
}

// sourceKnown reports whether the world's scene can be loaded again. That of another program's save cannot.
func (s *Session) sourceKnown() bool { return !s.Loop.World.Resumed() || s.source.Scene != s.opened }

// readNotes restores the settings. A save with other notes, which any program may write, leaves them as they are.
func (s *Session) readNotes(w *scene.World) {
	n := sessionNotes{Pilot: pilot.NewFlyCamera(w)}
	if json.Unmarshal(w.Notes, &n) != nil || n.Viewer != notesVersion || n.Pilot == nil {
		return
	}
	if n.Source.Scene != "" {
		s.source = n.Source
	}
	s.pilot, s.Aids, s.app.Paused, s.drifting = n.Pilot, Aids(n.Aids)|s.config.Aids, n.Paused, n.Opening && w.Flight() == "drift"
	s.KeepSplit, s.mapMode = s.KeepSplit || n.KeepSplit, n.Map
	if !(s.pilot.Speed > 0) {
		s.pilot.FitSpeed()
	}
}
