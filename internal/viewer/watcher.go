package viewer

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long files must be left alone before they are read, since one save may be several writes.
const quiet = 80 * time.Millisecond

// watcher notices when files are saved. It watches their folders, because many
// editors write another file and rename that over the first. A nil watcher has no files.
type watcher struct {
	paths   []string
	events  *fsnotify.Watcher
	touched atomic.Pointer[time.Time] // of the last change that has not been reported
}

func newWatcher(paths []string) (*watcher, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for _, path := range paths {
		for _, name := range spellings(path) {
			names[name] = true
			if err := events.Add(filepath.Dir(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, errors.Join(err, events.Close())
			}
		}
	}
	w := &watcher{paths: paths, events: events}
	go w.listen(names)
	return w, nil
}

// spellings returns the names that changes to a file are reported under: its own, and its target's if it is a link.
func spellings(path string) (names []string) {
	path, _ = filepath.Abs(path)
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		names = append(names, filepath.Join(folder, filepath.Base(path)))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		names = append(names, target)
	}
	return names
}

func (w *watcher) listen(names map[string]bool) {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if names[event.Name] && event.Has(fsnotify.Write|fsnotify.Create) {
				w.touch()
			}
		case err, open := <-w.events.Errors:
			if !open {
				return
			}
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.touch() // a change may be among those lost
			}
		}
	}
}

func (w *watcher) touch() {
	now := time.Now()
	w.touched.Store(&now)
}

// changed reports, once, that a file has been saved.
func (w *watcher) changed() bool {
	if w == nil {
		return false
	}
	at := w.touched.Load()
	return at != nil && time.Since(*at) >= quiet && w.touched.CompareAndSwap(at, nil)
}

func (w *watcher) watches(paths []string) bool { return w != nil && slices.Equal(w.paths, paths) }

func (w *watcher) close() {
	if w != nil {
		_ = w.events.Close() // it only listened
	}
}
