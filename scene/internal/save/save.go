// Package save writes what has become of a world since it was loaded, and makes that of it again. It keeps the
// objects, the clock, the cameras and the states of the systems. Each feature brings its own [Records].
//
// The kinds of record and their keys are a released format: add to them, and change none.
package save

import (
	"encoding/json"
	"fmt"

	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/savefile"
)

// Records is one feature's part of a save. Any field may be nil.
type Records struct {
	// ListNodes gives [Writer.List] each hidden node that the program added through the feature, and puts a record of it.
	ListNodes func(w *Writer)
	// MakeNodes adds those nodes again, and lists them in the same order. Their poses and parents are then restored for it.
	MakeNodes func(r *Reader) error
	// Write puts the feature's other records.
	Write func(w *Writer)
	// Read restores the feature's records, once the objects and the cameras are as they were.
	Read func(r *Reader) error
	// Rebuild makes a system again from each kind of [Recipe] that the feature has.
	Rebuild map[string]Rebuilder
	// Finish runs last, when every system has its state.
	Finish func(r *Reader) error
}

// Writer writes the records of one save, and remembers the first error.
type Writer struct {
	savefile.Records
	*nodeKeys
	World   *core.World
	values  savefile.Encoder
	checked map[checked]bool
}

// Encode returns the text of a save. putScene puts its first records, which say how to load the world again.
func Encode(world *core.World, putScene func(w *Writer), features []Records) ([]byte, error) {
	world.HoldCamera()
	w := &Writer{World: world, nodeKeys: keysOf(world), checked: map[checked]bool{}}
	w.values.Records = &w.Records
	w.Begin()
	putScene(w)
	w.putAssets()
	for _, f := range features {
		if f.ListNodes != nil {
			f.ListNodes(w)
		}
	}
	w.listObjects()
	w.putSystems() // first, since a program's own may change the world as it is asked for its state
	w.putWorld()
	w.putNodes()
	for _, f := range features {
		if f.Write != nil {
			f.Write(w)
		}
	}
	return w.End()
}

// Value returns a mesh, a material or the like as JSON. What its pointers lead to is written once, however often it is given.
func Value[T any](w *Writer, value T) json.RawMessage { return w.values.Encode(value) }

// Reader restores a world from the records of a save.
type Reader struct {
	savefile.Records
	*nodeKeys
	World *core.World
	// Complete says that the save lists all that the program added. One of version 1 did so only if it was asked to.
	Complete bool

	path    string
	values  *savefile.Decoder
	rebuilt []rebuiltState
	named   map[string]int
	posed   []posedObject
}

// Restore brings a world that has just been loaded to where a save has it. The path names the save in warnings.
func Restore(world *core.World, path string, saved savefile.Records, features []Records) (err error) {
	r := &Reader{Records: saved, nodeKeys: keysOf(world), World: world, path: path}
	if r.values, err = savefile.NewDecoder(saved); err != nil {
		return err
	}
	each := func(step func(*Records) func(*Reader) error) func() error {
		return func() (err error) {
			for i := 0; i < len(features) && err == nil; i++ {
				if run := step(&features[i]); run != nil {
					err = run(r)
				}
			}
			return err
		}
	}
	for _, step := range []func() error{
		r.restoreClock, r.restoreAssets,
		each(func(f *Records) func(*Reader) error { return f.MakeNodes }), r.makeObjects, r.restoreNodes,
		r.restoreSettings, r.restoreCameras,
		each(func(f *Records) func(*Reader) error { return f.Read }),
		func() error { return r.rebuildSystems(features) }, r.restoreLoadedStates, r.restoreAddedStates, r.restoreDeformations,
		each(func(f *Records) func(*Reader) error { return f.Finish }),
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// Each decodes the records of one kind, one at a time.
func Each[T any](r *Reader, kind string, use func(*T) error) error {
	return savefile.Each(r.Records, kind, use)
}

// ReadValue undoes [Value]. With no data, it leaves the value as it is.
func ReadValue[T any](r *Reader, data json.RawMessage, into *T) error {
	return savefile.Decode(r.values, data, into)
}

// Warn adds to the world's warnings.
func (r *Reader) Warn(format string, args ...any) {
	r.World.Warn(r.path + ": " + fmt.Sprintf(format, args...))
}
