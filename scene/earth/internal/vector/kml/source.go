package kml

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/textfile"
)

// maxBytes is for all the KML of a file, unpacked, and for each picture.
const maxBytes = 1 << 30

var errTooLong = fmt.Errorf("it has more than %d GiB of KML; split it, or convert it to a GeoPackage with ogr2ogr", maxBytes>>30)

// source is a KML file, or a KMZ, and the files that it names. It never reaches the network.
type source struct {
	file *os.File
	size int64
	// Of a KMZ. Names are in lower case, since many are made where that makes no difference.
	entries   map[string]*zip.File
	documents []string
	root      string
}

func openSource(name string) (_ *source, err error) {
	s := new(source)
	if s.file, s.size, err = openPlain(name); err != nil {
		return nil, err
	}
	var magic [2]byte
	if _, _ = s.file.ReadAt(magic[:], 0); string(magic[:]) == "PK" { // reading it in earnest will report any error
		err = s.readArchive()
	} else if s.size > maxBytes {
		err = errTooLong
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func openPlain(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is not a plain file; give the path of one")
	}
	file, err := os.Open(name)
	return file, info.Size(), errors.Unwrap(err)
}

func (s *source) close() { _ = s.file.Close() } // it was only read

func isKML(name string) bool { return fileformat.HasExtension(name, ".kml") }

func (s *source) readArchive() error {
	archive, err := zip.NewReader(s.file, s.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written
		return errors.New("the KMZ is damaged or cut off; copy or export it again")
	}
	s.entries = map[string]*zip.File{}
	var total uint64
	for _, entry := range archive.File {
		name := strings.ToLower(path.Join(".", strings.ReplaceAll(entry.Name, `\`, "/")))
		if s.entries[name] = entry; isKML(name) && !strings.HasPrefix(path.Base(name), "._") { // macOS adds those
			s.documents, total = append(s.documents, name), total+min(entry.UncompressedSize64, maxBytes+1)
		}
	}
	switch {
	case s.documents == nil:
		return errors.New("the KMZ holds no KML file; export it again")
	case total > maxBytes:
		return errTooLong
	case s.entries["doc.kml"] != nil:
		s.root = "doc.kml"
	default:
		s.root = slices.MinFunc(s.documents, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	}
	return nil
}

// openEntry opens an entry of the archive or, with "", the file itself.
func (s *source) openEntry(name string) (io.ReadCloser, int64, error) {
	if name == "" {
		return io.NopCloser(io.NewSectionReader(s.file, 0, s.size)), s.size, nil
	}
	entry := s.entries[name]
	if entry.UncompressedSize64 > maxBytes {
		return nil, 0, fmt.Errorf("it has more than %d GiB", maxBytes>>30)
	}
	file, err := entry.Open()
	if err != nil {
		return nil, 0, fmt.Errorf("it cannot be unpacked (%w); export the KMZ again", err)
	}
	return file, int64(entry.UncompressedSize64), nil
}

// spellings returns the paths that an href may mean.
func spellings(href string) []string {
	href = strings.ReplaceAll(href, `\`, "/")
	if plain, err := url.PathUnescape(href); err == nil && plain != href {
		return []string{strings.ReplaceAll(plain, `\`, "/"), href}
	}
	return []string{href}
}

// inArchive returns the entry that an href in another names.
func (s *source) inArchive(from, href string) (name string, found bool) {
	for _, spelling := range spellings(href) {
		for _, folder := range [...]string{path.Dir(from), "."} {
			if name := strings.ToLower(path.Join(folder, spelling)); s.entries[name] != nil {
				return name, true
			}
		}
	}
	return "", false
}

// An address has a scheme, which is longer than a drive's letter, or is a share of another computer.
var address = regexp.MustCompile(`^(\w[\w+.-]+:|//|/\?\?/)`)

// openLinked opens a file that a document names: in the archive, or else on this computer.
func (s *source) openLinked(from, href string) (_ io.ReadCloser, err error) {
	if name, found := s.inArchive(from, href); found {
		file, _, err := s.openEntry(name)
		return file, err
	}
	for _, name := range spellings(href) {
		if rest, found := strings.CutPrefix(name, "file:///"); found && filepath.IsAbs(rest) { // with a drive
			name = rest
		} else if found {
			name = "/" + rest
		}
		if address.MatchString(name) {
			return nil, errors.New("a local file causes no request; download the picture, and give its path as the href")
		}
		if !filepath.IsAbs(name) {
			if s.entries != nil { // an archive counts as a folder
				name = strings.TrimPrefix(path.Join(path.Dir(from), name), "../")
			}
			name = filepath.Join(filepath.Dir(s.file.Name()), name)
		}
		var file *os.File
		if file, _, err = openPlain(name); err == nil {
			return file, nil
		}
	}
	return nil, err
}

// describe returns an href for a message. Of an address it gives only the host, since the rest may hold a key.
func describe(href string) string {
	if u, err := url.Parse(href); err == nil && u.Host != "" {
		return "an address at " + textfile.Quote(u.Hostname())
	} else if address.MatchString(href) && !strings.HasPrefix(href, "file:") {
		return "an address"
	}
	return textfile.Quote(href)
}
