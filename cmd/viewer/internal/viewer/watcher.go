package viewer

import (
	"io/fs"
	"os"
	"slices"
	"sync/atomic"
	"time"
)

// watchPeriod is how often files are looked at. A change counts once they have
// stayed the same for that long, since one save may be several writes.
const watchPeriod = 100 * time.Millisecond

// watcher notices when files are saved. It polls them by name, so it follows a file that is
// renamed into place, a link and a folder that is made again, on every system and on network
// drives, and it holds nothing open. A nil watcher has no files.
type watcher struct {
	paths []string
	saved atomic.Bool // a change has not been reported yet
	stop  chan struct{}
}

func newWatcher(paths []string) *watcher {
	if len(paths) == 0 {
		return nil
	}
	w := &watcher{paths: paths, stop: make(chan struct{})}
	go w.poll(w.stat())
	return w
}

// stat returns the state of each file, or nil for one that is missing.
func (w *watcher) stat() []fs.FileInfo {
	files := make([]fs.FileInfo, len(w.paths))
	for i, path := range w.paths {
		files[i], _ = os.Stat(path)
	}
	return files
}

func (w *watcher) poll(last []fs.FileInfo) {
	ticker := time.NewTicker(watchPeriod)
	defer ticker.Stop()
	for written := false; ; {
		select {
		case <-w.stop:
			return
		case <-ticker.C:
		}
		now, settled := w.stat(), true
		for i, file := range now {
			if file != nil && !unchanged(last[i], file) { // a file that has gone is not saved until it is back
				written, settled = true, false
			}
		}
		if last = now; written && settled {
			written = false
			w.saved.Store(true)
		}
	}
}

func unchanged(was, is fs.FileInfo) bool {
	return was != nil && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime()) && os.SameFile(was, is)
}

// changed reports, once, that a file has been saved.
func (w *watcher) changed() bool { return w != nil && w.saved.Swap(false) }

func (w *watcher) watches(paths []string) bool { return w != nil && slices.Equal(w.paths, paths) }

func (w *watcher) close() {
	if w != nil {
		close(w.stop)
	}
}

// watch has the world's files watched. A save is not one of them: it is written by the viewer itself.
func (s *Session) watch() {
	w := s.Loop.World
	paths := slices.Clone(w.Files())
	if w.Resumed() {
		paths = nil
		if !s.source.builtIn() && s.sourceKnown() {
			paths = append(slices.DeleteFunc(slices.Clone(w.Files()), func(path string) bool { return path == s.opened }), s.source.Scene)
		}
	}
	if s.watcher.watches(paths) {
		return // and has missed no change during the load
	}
	s.watcher.close()
	s.watcher = newWatcher(paths)
}
