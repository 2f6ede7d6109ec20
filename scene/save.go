package scene

import "errors"

// Resumed reports whether the world was loaded from a save.
func (w *World) Resumed() bool { return false }

// Save writes the world and the origins of some of its views to a file.
func (w *World) Save(string, ...*View) error { return errors.ErrUnsupported }
