package core

import (
	"cmp"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/sources"
)

// AddSource adds a source that Sources.Check has passed, and returns the node that stands for it.
func (w *World) AddSource(s sources.Source, parent hp.Transform) (hp.Transform, error) {
	node, err := w.AddHidden(cmp.Or(parent, w.DatumNode), hp.Pose{})
	if err != nil {
		return hp.Transform{}, err
	}
	e := w.Extend(Scripted, s)
	e.Node = node
	w.Sources.Add(s, node, func() error { return w.Remove(e) })
	return node, nil
}

// StreamSettings returns what the sources are to go by just now.
func (w *World) StreamSettings() sources.Settings {
	return sources.Settings{Options: *w.Streaming, RealTime: *w.RealTime, Step: w.steps}
}
