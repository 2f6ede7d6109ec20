package loop

import "example.com/farplane/scene/storage"

// ViewOptions make the panes behave as other engines do.
type ViewOptions struct {
	RootInUniverse bool
	// Float32 says which halves of a split screen store positions as float32. A lone pane is a right half.
	Float32 struct{ Left, Right bool }
}

// SetViewOptions applies options to the main panes, now and as they come and go.
func (l *Loop) SetViewOptions(o ViewOptions) {
	l.options = o
	for i := range l.Main() {
		l.applyOptions(i)
	}
}

// applyOptions gives a main pane fresh storage, as if its level had just been loaded.
func (l *Loop) applyOptions(index int) {
	view, stored := l.Panes[index].View, l.options.Float32.Left
	if index == len(l.Main())-1 {
		stored = l.options.Float32.Right
	}
	if view.RootInUniverse, view.Storage = l.options.RootInUniverse, nil; stored {
		view.Storage = storage.NewFloat32(l.World)
	}
}
