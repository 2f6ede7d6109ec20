package fetch

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Archive is an open ZIP file, such as a .3tz. Its entries may be stored, deflated
// or compressed with Zstandard. It is safe for concurrent use.
type Archive struct {
	source Resource
	files  map[string]*zip.File
	closer io.Closer // nil for an archive in memory
}

// OpenArchive opens r as a ZIP file. A local one is read as needed; any other is read whole.
func (r Resource) OpenArchive(ctx context.Context) (*Archive, error) {
	if r.url != nil || r.archive != nil {
		return Decode(ctx, r, func(data []byte, base Resource) (*Archive, error) {
			r.stored = base.stored
			return newArchive(r, bytes.NewReader(data), int64(len(data)))
		})
	}
	file, size, err := openFile(r.path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r, err)
	}
	a, err := newArchive(r, file, size)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	a.closer = file
	return a, nil
}

func newArchive(source Resource, data io.ReaderAt, size int64) (*Archive, error) {
	reader, err := zip.NewReader(data, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is ever extracted
		return nil, fmt.Errorf("%s: the ZIP archive is damaged or cut off (%w); copy it again", source, err)
	}
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	a := &Archive{source: source, files: make(map[string]*zip.File, len(reader.File))}
	for _, file := range reader.File {
		a.files[entryName(file.Name)] = file
	}
	return a, nil
}

func entryName(name string) string {
	return strings.TrimPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
}

// Find returns the entry with the given file name that is nearest the top of the archive.
func (a *Archive) Find(name string) (Resource, bool) {
	best := ""
	if a.files[name] != nil {
		return Resource{client: a.source.client, archive: a, path: name}, true
	}
	for entry := range a.files {
		if path.Base(entry) == name && (best == "" || len(entry) < len(best) || len(entry) == len(best) && entry < best) {
			best = entry
		}
	}
	return Resource{client: a.source.client, archive: a, path: best}, best != ""
}

// Close closes the archive's file.
func (a *Archive) Close() error {
	if a.closer == nil {
		return nil
	}
	return a.closer.Close()
}

func (a *Archive) read(name string) ([]byte, error) {
	file := a.files[name]
	if file == nil {
		return nil, fs.ErrNotExist
	}
	limit := inflatedLimit(file.CompressedSize64)
	if file.UncompressedSize64 > uint64(limit) {
		return nil, errBomb
	}
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return readAtMost(r, min(int64(file.UncompressedSize64), freeBytes), limit)
}
