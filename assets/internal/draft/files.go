package draft

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/farplane/internal/textfile"
)

// File is a file that has been read. Its data must not be changed.
type File struct {
	Path string
	Data []byte
}

// Files finds the files that a model refers to.
type Files interface {
	// Find returns the file that the one at path from calls name. The same file
	// always gives the same pointer.
	Find(from, name string) (*File, error)
}

// The reasons, apart from the system's own, for which a file is not read.
var (
	ErrRemote    = errors.New("it is not a local file, and the network is never used; put a copy beside the model and refer to it by name")
	ErrIrregular = errors.New("it is a folder, device or pipe, not a regular file")
)

// remote matches a URL, and Windows' paths to shares and devices.
var remote = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+://|//|/\?\?/)`)

// Disk is the Files of the local file system. The zero Disk is ready.
type Disk struct {
	files   map[string]*File
	folders map[string]map[string]string // each folder's entries, by their names in lower case
	bytes   int64
}

// Find tries name as it stands, then in any letter case, and then its last
// element alone, because exporters write paths of the machine they ran on.
func (d *Disk) Find(from, name string) (*File, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if rest, ok := strings.CutPrefix(name, "file:///"); ok {
		name = "/" + rest
	}
	if remote.MatchString(name) {
		return nil, ErrRemote
	}
	folder := filepath.Dir(from)
	exact := filepath.FromSlash(name)
	if !filepath.IsAbs(exact) {
		exact = filepath.Join(folder, exact)
	}
	for _, candidate := range []func() string{
		func() string { return exact },
		func() string { return d.inAnyCase(folder, name) },
		func() string { return d.inAnyCase(folder, path.Base(name)) },
	} {
		found := candidate()
		if _, err := os.Stat(found); err == nil || errors.Is(err, fs.ErrPermission) {
			return d.cached(found)
		}
	}
	if strings.ContainsRune(name, utf8.RuneError) {
		return nil, fmt.Errorf("%w under that name, since the file that gives it is %w", fs.ErrNotExist, textfile.ErrEncoding)
	}
	return nil, fs.ErrNotExist
}

// inAnyCase returns the path of name below folder, or "" if there is none.
func (d *Disk) inAnyCase(folder, name string) string {
	for element := range strings.SplitSeq(path.Clean(name), "/") {
		if element != ".." {
			if element = d.entries(folder)[strings.ToLower(element)]; element == "" {
				return ""
			}
		}
		folder = filepath.Join(folder, element)
	}
	return folder
}

func (d *Disk) entries(folder string) map[string]string {
	names, ok := d.folders[folder]
	if ok {
		return names
	}
	names = map[string]string{}
	if info, err := os.Stat(folder); err == nil && info.IsDir() {
		entries, _ := os.ReadDir(folder) // an unreadable folder has no entries
		for _, entry := range entries {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if d.folders == nil {
		d.folders = map[string]map[string]string{}
	}
	d.folders[folder] = names
	return names
}

func (d *Disk) cached(name string) (*File, error) {
	if file := d.files[name]; file != nil {
		return file, nil
	}
	data, err := d.Read(name)
	if err != nil {
		return nil, err
	}
	if d.files == nil {
		d.files = map[string]*File{}
	}
	d.files[name] = &File{Path: name, Data: data}
	return d.files[name], nil
}

// Read returns the content of a regular file. Its errors leave out the path.
func (d *Disk) Read(name string) ([]byte, error) {
	file, size, err := d.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, withoutPath(err)
	}
	return data, nil
}

// Open opens a regular file, and counts its size against the limit. Its errors leave out the path.
func (d *Disk) Open(name string) (file *os.File, size int64, err error) {
	info, err := os.Stat(name) // before opening, which blocks on a pipe
	if err != nil {
		return nil, 0, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, ErrIrregular
	}
	if info.Size() > MaxBytes-d.bytes {
		return nil, 0, LimitError(fmt.Sprintf("the model and its files pass the limit of %d GiB; divide it into several models", MaxBytes>>30))
	}
	d.bytes += info.Size()
	file, err = os.Open(name)
	return file, info.Size(), withoutPath(err)
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
