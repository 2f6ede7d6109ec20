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
