package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

type scopeState struct{}
type scopeView struct{}
type scopeKeys struct{}

func (b *builder) addScopes() error          { return nil }
func (b *builder) addInset() error           { return nil }
func (w *World) scopeOf(hp.Transform) string { return "" }
func (v *View) listPortals() error           { return nil }

func (w *World) enterScope(s *shot, _ string) error {
	s.space, s.environment = &w.top, &w.Environment
	return nil
}

func (v *View) newFrame(s origin.Strategy) (*origin.Frame, error) {
	return origin.NewFrame(origin.Config{Strategy: s})
}

func (v *View) updateFrames(focus origin.Focus, _ string) (*origin.Frame, error) {
	_, err := v.frame.Update(focus)
	return v.frame, err
}
