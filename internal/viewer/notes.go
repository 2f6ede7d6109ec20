package viewer

import (
	"encoding/json"
	"path/filepath"

	"example.com/farplane/assets"
	"example.com/farplane/internal/viewer/pilot"
	"example.com/farplane/scene"
)

// sessionNotes are the user's settings, as a save keeps them.
type sessionNotes struct {
	Viewer    int // the version of these notes
	Source    Source
	Pilot     pilot.Pilot
	Aids      uint8
	Paused    bool
	Opening   bool
	KeepSplit bool
}

const notesVersion = 1

func (s *Session) notes() ([]byte, error) {
	source := s.source
	if _, builtIn := assets.Scene(source.Scene); !builtIn {
		if path, err := filepath.Abs(source.Scene); err == nil {
			source.Scene = path
		}
	}
	if s.source.Scene == s.opened && s.Loop.World.Resumed() {
		source = Source{} // another program's save, whose scene is unknown
	}
	return json.Marshal(sessionNotes{notesVersion, source, s.pilot, uint8(s.Aids), s.state.Paused, s.opening, s.KeepSplit})
}

// readNotes restores the settings. A save with other notes, which any program may write, leaves them as they are.
func (s *Session) readNotes(w *scene.World) {
	var n sessionNotes
	if json.Unmarshal(w.Notes, &n) != nil || n.Viewer != notesVersion {
		return
	}
	if n.Source.Scene != "" {
		s.source = n.Source
	}
	s.pilot, s.Aids, s.state.Paused, s.opening = n.Pilot, Aids(n.Aids)|s.config.Aids, n.Paused, n.Opening && w.Flight() == "drift"
	s.KeepSplit = s.KeepSplit || n.KeepSplit
	s.pilot.Speed = max(s.pilot.Speed, pilot.Slowest)
}
