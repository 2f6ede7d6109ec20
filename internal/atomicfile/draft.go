package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// maxLinks is how many symbolic links in a row are followed.
const maxLinks = 40

const tempPrefix, tempSuffix = ".farplane-", ".tmp"

// draft is one file on its way to its place.
type draft struct {
	path   string      // as the user gave it
	target string      // path with links followed
	old    fs.FileInfo // what is there now, or nil
	stream bool        // written to directly

	temp     string // the new content, until it is renamed
	backup   string // the old content, while other files are renamed
	replaced bool
}

// locate finds what path leads to, and whether it may be written.
func locate(path string) (*draft, error) {
	if path == "" {
		return nil, errNoName
	}
	old, err := os.Stat(path)
	switch {
	case err == nil && old.IsDir(), os.IsPathSeparator(path[len(path)-1]):
		return nil, errFolder
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	d := &draft{path: path, target: path, old: old}
	if old != nil && (!old.Mode().IsRegular() || isDescriptor(path)) {
		d.stream = true
		return d, nil
	}
	if old != nil && old.Mode().Perm()&0o222 == 0 {
		return nil, errReadOnly
	}
	d.target, err = follow(path)
	return d, err
}

// isDescriptor reports whether path names a file that the process has open.
// Where standard output is redirected to a file, that must not be replaced.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// follow returns the end of a chain of links, which need not exist yet. Paths
// are not cleaned: after a linked folder, ".." is for the system to resolve.
func follow(path string) (string, error) {
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // what cannot be read as a link is the end
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.Split(path)
			next = dir + next
		}
		path = next
	}
	return "", syscall.ELOOP
}

// tempName returns an unused hidden name in dir, where "" is the working folder.
func tempName(dir string) string {
	if dir != "" && !os.IsPathSeparator(dir[len(dir)-1]) {
		dir += string(filepath.Separator)
	}
	return dir + tempPrefix + rand.Text() + tempSuffix
}

func (d *draft) sibling() string {
	dir, _ := filepath.Split(d.target)
	return tempName(dir)
}

// open returns the file that the content is to go to.
func (d *draft) open() (*os.File, error) {
	if d.stream {
		return os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	perm := fs.FileMode(0o666) // less the umask
	if d.old != nil {
		perm = d.old.Mode().Perm()
	}
	name := d.sibling()
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, err
	}
	d.temp = name
	if d.old != nil {
		_ = f.Chmod(perm) // undoes the umask; some file systems have no modes
	}
	return f, nil
}

// fill writes the content. A failure of the disk is reported in place of
// whatever write made of it, even if write took no notice.
func (d *draft) fill(write func(io.Writer) error, sync bool) error {
	f, err := d.open()
	if err != nil {
		return explain(d.path, err)
	}
	defer f.Close()
	w := bufio.NewWriterSize(f, 64<<10)
	if err := write(w); err != nil {
		_, diskErr := w.Write(nil) // a bufio.Writer remembers its first error
		return cmp.Or(explain(d.path, diskErr), err)
	}
	if err = w.Flush(); err == nil && sync && !d.stream {
		err = f.Sync()
	}
	return explain(d.path, cmp.Or(err, f.Close()))
}

// backUp keeps the old content under a second name, for restore.
func (d *draft) backUp() error {
	if d.stream || d.old == nil {
		return nil
	}
	name := d.sibling()
	if os.Link(d.target, name) != nil { // some file systems have no hard links
		if err := rename(d.target, name); err != nil {
			return err
		}
	}
	d.backup = name
	return nil
}

func (d *draft) replace() error {
	if d.stream {
		return nil
	}
	if err := rename(d.temp, d.target); err != nil {
		return err
	}
	d.temp, d.replaced = "", true
	return nil
}

// restore undoes backUp and replace.
func (d *draft) restore() {
	switch {
	case d.backup != "":
		if rename(d.backup, d.target) != nil {
			d.backup = "" // now the only copy: discard must spare it
		}
	case d.replaced:
		_ = os.Remove(d.target)
	}
}

// discard removes the hidden files that are left.
func (d *draft) discard() {
	for _, name := range []string{d.temp, d.backup} {
		if name != "" {
			_ = os.Remove(name)
		}
	}
}
