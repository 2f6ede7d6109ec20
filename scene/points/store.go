package points

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/farplane/assets"
	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/scene/points/internal/cloudfile"
	"example.com/farplane/scene/points/internal/octree"
)

const (
	// A file up to this size is indexed in memory, in less time than the cache would save.
	largestUncached   = 4 << 20
	defaultCacheBytes = 20 << 30
	indexExtension    = ".points"
)

// store is an index, in memory or in a file.
type store struct {
	index     *octree.Index
	file      *os.File          // nil for one in memory
	placement *octree.Placement // nil unless the cloud is put on the Earth
	temporary string            // a folder to remove on closing
	warnings  []string
}

func (f Format) openStore(ctx context.Context, path string, opts assets.ReadOptions) (*store, error) {
	source, info, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }() // it was only read
	file := cloudfile.File{Path: path, Data: source, Size: info.Size()}
	s := new(store)
	system, err := s.findPlacement(file, opts)
	if err != nil {
		return nil, err
	}
	build := octree.Options{Source: fingerprint(file, info.ModTime()) + system, Placement: s.placement}
	if opts.Progress != nil {
		build.Progress = func(share float64) { opts.Progress(int64(share*float64(file.Size)), file.Size) }
	}
	if file.Size <= largestUncached {
		var data bytes.Buffer
		if err = octree.Build(ctx, file, &data, build); err == nil {
			s.index, err = octree.Open(bytes.NewReader(data.Bytes()), int64(data.Len()))
		}
		return s, err
	}
	cached, err := cachePath(path, f.CacheDir)
	if err == nil && s.open(cached, build.Source) == nil {
		_ = os.Chtimes(cached, time.Time{}, time.Now()) // marks it as used, if the cache can be written
		return s, nil
	}
	if err == nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(cached), 0o700), atomicfile.Check(cached))
	}
	if err != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("the index cannot be cached, so each opening is slow: %v", err))
		if s.temporary, err = os.MkdirTemp("", "farplane-"); err != nil {
			return nil, fmt.Errorf("%s: there is nowhere to keep its index: %w", path, err)
		}
		cached = filepath.Join(s.temporary, "index")
	}
	build.TempDir = filepath.Dir(cached)
	err = atomicfile.Write(cached, func(w io.Writer) error { return octree.Build(ctx, file, w, build) })
	if err == nil {
		err = s.open(cached, build.Source)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	limit := cmp.Or(f.CacheBytes, defaultCacheBytes)
	atomicfile.Trim(cached, limit, limit)
	return s, nil
}

func openRegular(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path) // before opening, which waits on a pipe
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s: a point cloud is read twice, so it must be a regular file, not a folder, device or pipe", path)
	}
	if err != nil {
		return nil, nil, err
	}
	file, err := os.Open(path)
	return file, info, err
}

// fingerprint tells versions of a file apart without reading it all: by its size, its time and its two ends.
func fingerprint(f cloudfile.File, modified time.Time) string {
	const end = 64 << 10
	sum := sha256.New()
	for _, at := range []int64{0, max(f.Size-end, 0)} {
		_, _ = io.Copy(sum, io.NewSectionReader(f.Data, at, end)) // reading the points reports any error
	}
	return fmt.Sprintf("%d %d %x", f.Size, modified.UnixNano(), sum.Sum(nil)[:16])
}

// cachePath depends on the file's path alone, so that the index of a new version replaces the old one's.
func cachePath(path, dir string) (string, error) {
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(base, "farplane", "points")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, err := filepath.Abs(path)
	sum := sha256.Sum256([]byte(path))
	return filepath.Join(dir, fmt.Sprintf("%x%s", sum[:16], indexExtension)), err
}

// open opens an index, if it is whole and was made from the source.
func (s *store) open(path, source string) error {
	file, info, err := openRegular(path)
	if err != nil {
		return err
	}
	index, err := octree.Open(file, info.Size())
	if err != nil || index.Source != source {
		return errors.Join(fmt.Errorf("%s: %w; open the point cloud again", path, octree.ErrDamaged), file.Close())
	}
	s.index, s.file = index, file
	return nil
}

// discard keeps a damaged index from being opened again. It is cut short by a byte, since Windows cannot remove an open file.
func (s *store) discard() {
	if s.file == nil || os.Remove(s.file.Name()) == nil {
		return
	}
	if info, err := s.file.Stat(); err == nil {
		_ = os.Truncate(s.file.Name(), info.Size()-1)
	}
}

func (s *store) close() (err error) {
	if s.file != nil {
		err = s.file.Close()
	}
	if s.temporary != "" {
		err = errors.Join(err, os.RemoveAll(s.temporary))
	}
	return err
}
