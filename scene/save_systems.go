package scene

import (
	"encoding/json"
	"fmt"

	"example.com/farplane/scene/internal/savefile"
)

// saverKey names a Saver in a save.
type saverKey struct {
	name string
	n    int // among those of its name, in the order in which they were added
}

// putSystems saves the states of the systems that the scene made.
func (s *saver) putSystems() {
	for _, entry := range s.world.extensions.savers {
		if entry.loaded && !entry.removed {
			s.Put("system", savedSystem{entry.key.name, entry.key.n, s.stateOf(entry.does)})
		}
	}
}

func (s *saver) stateOf(saver Saver) json.RawMessage {
	state, err := saver.SaveState()
	if err == nil && !json.Valid(state) {
		err = fmt.Errorf("the state of %q is not JSON; have its SaveState use json.Marshal", saver.SaveName())
	}
	s.Note(err)
	return state
}

// restoreSystems leaves a system that has no record as the scene made it.
func (r *resumer) restoreSystems() error {
	waiting := map[saverKey]Saver{}
	for _, entry := range r.world.extensions.savers {
		if entry.loaded {
			waiting[entry.key] = entry.does
		}
	}
	return savefile.Each(r.Records, "system", func(saved *savedSystem) error {
		key := saverKey{saved.Kind, saved.N}
		s, found := waiting[key]
		if !found {
			return fmt.Errorf("the scene has no %.40q number %d to restore", saved.Kind, saved.N)
		}
		delete(waiting, key)
		return s.RestoreState(saved.State)
	})
}
