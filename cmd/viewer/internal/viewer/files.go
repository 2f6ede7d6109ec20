package viewer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/scene"
)

// fileState is a session's reading and writing. All that can take long runs on other goroutines.
type fileState struct {
	loader  loader
	watcher *watcher // nil if there is nothing to watch

	saveLoader *scene.Loader // follows the world of the last quick save; nil if this session has made none

	wantSave, wantShot bool
	shots              chan written
	writing            int // screenshots
}

type written struct {
	path string
	err  error
}

func (f *fileState) openFiles() {
	f.shots = make(chan written, maxShots)
	f.loader.open()
}

func (s *Session) closeFiles() {
	s.loader.close()
	s.watcher.close()
	for s.writing > 0 {
		s.finishShot(<-s.shots)
	}
}

// pollFiles starts the loads that are called for, and takes in the work that has ended.
func (s *Session) pollFiles(dropped []string) {
	if len(dropped) > 0 {
		s.openDropped(dropped)
	}
	// A change waits its turn, since a load under way may bring another scene.
	if !s.loader.busy() && s.watcher.changed() {
		s.loader.start(s.reloadRequest())
	}
	if result, ended := s.loader.poll(); ended {
		s.report(s.receive(result))
		s.refreshHelp()
	}
	s.State.Loading = s.loader.progress()
	select {
	case shot := <-s.shots:
		s.finishShot(shot)
	default:
	}
}

func (s *Session) reloadRequest() request {
	return request{Source: s.source, reload: true, loader: *s.follower()}
}

// writeFiles writes what was asked for, now that a picture has been drawn.
func (s *Session) writeFiles() {
	if s.wantSave {
		s.wantSave = false
		s.reportWritten(written{s.quickSavePath(), s.save()})
	}
	if s.wantShot && s.writing < maxShots {
		s.wantShot = false
		s.startScreenshot()
	}
}

func (s *Session) reportWritten(file written) {
	if s.report(file.err); file.err == nil {
		s.toast("Saved: %s", file.path)
		s.log("wrote " + file.path)
	}
}

func writeBytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// writeNumbered writes a file under the first number that is free.
func writeNumbered(folder, pattern string, write func(io.Writer) error) written {
	for number := 1; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf(pattern, number))
		// Making the file claims its name, against other viewers too.
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return written{err: fmt.Errorf("%w; start the viewer in a folder that it may write in", err)}
		}
		if err = claim.Close(); err == nil {
			err = atomicfile.Write(path, write)
		}
		if err != nil {
			err = errors.Join(err, os.Remove(path))
		}
		return written{path, err}
	}
}
