package loop

import "example.com/farplane/scene"

// Save writes the world and every pane's origin to a file, whole or not at all.
// Call it between a Draw and the next Advance.
func (l *Loop) Save(path string) error {
	views := make([]*scene.View, len(l.Panes))
	for i, pane := range l.Panes {
		views[i] = pane.View
	}
	return l.World.Save(path, views...)
}

// restorePanes makes a pane of each saved view that a loop can show: two through the world's camera, and the inset.
func (l *Loop) restorePanes() error {
	w := l.World
	views, err := w.SavedViews()
	if err != nil {
		return err
	}
	var inset []*Pane
	for _, view := range views {
		switch {
		case view.Camera == nil && len(l.Panes) < 2:
			l.Panes = append(l.Panes, &Pane{View: view})
		case w.Inset != nil && view.Camera == &w.Inset.Camera && inset == nil:
			inset = []*Pane{{View: view}}
		default:
			view.Close()
		}
	}
	l.Panes = append(l.Panes, inset...)
	return nil
}
