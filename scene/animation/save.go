package animation

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// savedPlayer is a released format: add keys, but never change one. The save itself keeps the nodes.
type savedPlayer struct {
	Layers  []layer        `json:"layers"`
	Weights []savedBinding `json:"weights,omitempty"` // for each binding
}

type savedBinding struct {
	Default []float64 `json:"default,omitempty"`
	Now     []float64 `json:"now,omitempty"`
	// Removed has the last matrix of each joint that was removed, by its place in the binding.
	Removed map[int]mgl64.Mat3x4 `json:"removed,omitempty"`
}

// SaveName returns the name that saves know players by.
func (*Player) SaveName() string { return "animation" }

// SaveState returns what is playing, and the morph weights, as JSON.
func (p *Player) SaveState() ([]byte, error) {
	saved := savedPlayer{Layers: p.layers}
	for i := range p.deformers {
		d := &p.deformers[i]
		binding := savedBinding{d.defaults, d.weights, map[int]mgl64.Mat3x4{}}
		for _, j := range d.joints {
			if j.node.Stale() {
				binding.Removed[j.slot] = d.matrices[j.slot]
			}
		}
		saved.Weights = append(saved.Weights, binding)
	}
	return json.Marshal(saved)
}

// RestoreState goes on from what SaveState returned. A clip that the model no longer has is left out.
func (p *Player) RestoreState(state []byte) error {
	if p.model == nil {
		return errNoPlayer
	}
	var saved savedPlayer
	if err := json.Unmarshal(state, &saved); err != nil {
		return err
	}
	if len(saved.Layers) == 0 || len(saved.Layers) > maxLayers {
		return errors.New("animation: a player has no layers, or too many")
	}
	for i := range saved.Layers {
		l := &saved.Layers[i]
		l.Clips = slices.DeleteFunc(l.Clips, func(name string) bool { return p.clipIndex(name) < 0 })
		if err := p.prepare(l); err != nil {
			return err
		}
	}
	for i, weights := range saved.Weights[:min(len(saved.Weights), len(p.deformers))] {
		if slices.ContainsFunc(weights.Default, func(w float64) bool { return math.Abs(w) > maxMagnitude }) {
			return errors.New("animation: a morph weight is out of range")
		}
		d := &p.deformers[i]
		copy(d.defaults, weights.Default)
		copy(d.weights, weights.Now)
		for slot := range d.matrices {
			if last, removed := weights.Removed[slot]; removed {
				d.matrices[slot] = last
			}
		}
		d.changed = true
	}
	p.layers = saved.Layers
	p.findTracks()
	return p.Deform()
}
