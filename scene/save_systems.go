package scene

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"example.com/farplane/scene/physics"
)

// keeperKey names a system in a save.
type keeperKey struct {
	kind string
	n    int // among those of its kind, in the order of the scene's objects
}

// keeperKind returns the name that saves know a system by. Such a name never changes.
func keeperKind(k keeper) string {
	switch k.(type) {
	case *smoke:
		return "smoke"
	case *trail:
		return "trail"
	case *zoneSystem:
		return "zones"
	case *doorways:
		return "doorways"
	case *terrain:
		return "terrain"
	}
	return fmt.Sprintf("%T", k)
}

// keepers yields the systems that the scene made and that have a state to save.
func (w *World) keepers() iter.Seq2[keeperKey, keeper] {
	return func(yield func(keeperKey, keeper) bool) {
		seen := map[string]int{}
		for _, s := range w.systems[:w.roster.systems] {
			if k, keeps := s.(keeper); keeps {
				kind := keeperKind(k)
				if seen[kind]++; !yield(keeperKey{kind, seen[kind] - 1}, k) {
					return
				}
			}
		}
	}
}

// restoreSystems leaves a system that has no record as the scene made it.
func (r *resumer) restoreSystems() error {
	waiting := map[keeperKey]keeper{}
	for key, k := range r.world.keepers() {
		waiting[key] = k
	}
	return eachRecord(r.records, "system", func(saved *savedSystem) error {
		key := keeperKey{saved.Kind, saved.N}
		k, found := waiting[key]
		if !found {
			return fmt.Errorf("the scene has no %.40q number %d to restore", saved.Kind, saved.N)
		}
		delete(waiting, key)
		return k.restore(r.world, saved.State)
	})
}

// longestLag is the most seconds that physics may be from the clock in a save. It has to catch up tick by tick.
const longestLag = 600

func (r *resumer) checkPhysicsClock() error {
	z := r.world.zones
	if z != nil && z.sim != nil && math.Abs(float64(z.sim.Snapshot().Tick)/physics.Rate-r.world.time) > longestLag {
		return errors.New("the save's physics and its clock disagree; use an earlier save")
	}
	return nil
}
