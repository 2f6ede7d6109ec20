// Package atomicfile writes files whole or not at all.
//
// Content goes to a hidden file beside the target, is synced, and is then
// renamed over it. A file that is replaced keeps its permissions, and a symbolic
// link is followed. Devices and pipes cannot be replaced, so they are written to
// directly. Errors name the path and the remedy, and wrap the system's error.
package atomicfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a path and the function that writes its content.
type File struct {
	Path  string
	Write func(io.Writer) error // the writer is buffered
}

// Write creates or replaces the file at path with what write writes. If write
// fails, its error is returned as it is and the path is left as it was.
func Write(path string, write func(io.Writer) error) error {
	return WriteAll(File{path, write})
}

// WriteUnsynced is Write without the wait for the disk, so a loss of power may leave
// the file damaged. It is for a cache that checks what it reads.
func WriteUnsynced(path string, write func(io.Writer) error) error {
	return writeAll([]File{{path, write}}, false)
}

// WriteAll writes several files as one: none is replaced until all are complete,
// and should one then fail to take its place, those before it are put back.
func WriteAll(files ...File) error { return writeAll(files, true) }

func writeAll(files []File, sync bool) error {
	drafts := make([]*draft, len(files))
	for i, f := range files {
		d, err := locate(f.Path)
		if err != nil {
			return explain(f.Path, err)
		}
		defer d.discard()
		drafts[i] = d
	}
	for i, d := range drafts {
		if err := d.fill(files[i].Write, sync); err != nil {
			return err
		}
	}
	return publish(drafts)
}

// publish moves finished drafts into place.
func publish(drafts []*draft) error {
	for i, d := range drafts {
		var err error
		if i < len(drafts)-1 {
			err = d.backUp()
		}
		if err == nil {
			err = d.replace()
		}
		if err != nil {
			for j := i; j >= 0; j-- {
				drafts[j].restore()
			}
			return explain(d.path, err)
		}
	}
	return nil
}

// Check returns the error that Write would meet on starting, so that long work
// can be refused before it begins. It leaves nothing behind.
func Check(path string) error {
	d, err := locate(path)
	if err != nil || d.stream { // opening a pipe would wait for its reader
		return explain(path, err)
	}
	defer d.discard()
	f, err := d.open()
	if err == nil {
		err = f.Close()
	}
	return explain(path, err)
}

// CheckDir is Check for a folder that os.MkdirAll is to make if need be, and
// that files are then to be written in.
func CheckDir(dir string) error {
	nearest := filepath.Clean(dir)
	info, err := os.Stat(nearest)
	for err != nil && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
		info, err = os.Stat(nearest)
	}
	if err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write in %s: %s is a file; name a folder", dir, nearest)
	}
	name := tempName(nearest)
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fs.FileMode(0o600))
	if err != nil {
		return explain(dir, err)
	}
	defer os.Remove(name)
	return explain(dir, f.Close())
}
