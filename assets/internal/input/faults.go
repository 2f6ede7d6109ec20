// Package input holds what the readers of models and of tracks share: counting
// a file's bad records, and telling how much of it has been read.
package input

// Faults counts the records or values of a file that cannot be used, and keeps the first.
type Faults struct {
	Count, Line int
	Cause       error
}

// Add counts one. Lines may come in any order.
func (f *Faults) Add(line int, cause error) {
	if f.Count++; f.Count == 1 || line < f.Line {
		f.Line, f.Cause = line, cause
	}
}
