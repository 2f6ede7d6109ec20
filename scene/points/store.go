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
	"math"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"example.com/farplane/assets"
	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/scene/points/internal/cloudfile"
	"example.com/farplane/scene/points/internal/octree"
)

const (
	// A file up to this size is indexed in memory, in less time than the cache would save.
	largestUncached = 4 << 20
	// So is one up to this size, if no disk has room.
	largestInMemory   = 128 << 20
	defaultCacheBytes = 20 << 30
	indexExtension    = ".points"
)

// store is an index, in memory or in a file.
type store struct {
	index     *octree.Index
	file      *os.File // nil for one in memory
	placement placement
	temporary string // a folder to remove on closing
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
	var offTerrain atomic.Bool
	if terrain := opts.Terrain; terrain != nil {
		opts.Terrain = func(lat, lon float64) float64 {
			height := terrain(lat, lon)
			if math.IsNaN(height) {
				offTerrain.Store(true)
			}
			return height
		}
	}
	if s.placement, err = findPlacement(ctx, file, opts); err != nil {
		return nil, err
	}
	build := octree.Options{Source: fingerprint(file, info.ModTime()) + " " + s.placement.key, Placement: s.placement.Placement}
	if opts.Progress != nil {
		build.Progress = func(share float64) { opts.Progress(int64(share*float64(file.Size)), file.Size) }
	}
	switch {
	case file.Size <= largestUncached:
		err = s.buildInMemory(ctx, file, build)
	case s.placement.onGround && opts.TerrainKey == "":
		err = s.buildTemporary(ctx, file, build)
	default:
		if err = f.openCached(ctx, s, file, build); errors.As(err, new(diskError)) {
			s.warnings = append(s.warnings, fmt.Sprintf("the index cannot be cached, so each opening is slow: %v", err))
			err = s.buildTemporary(ctx, file, build)
		} else if offTerrain.Load() && s.placement.onGround { // the loader warns of that only as the points are placed
			s.discard()
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	s.warnings = append(s.placement.notes(), s.warnings...)
	return s, nil
}

// diskError is the fault of the place where an index was to be kept, and not of the point cloud.
type diskError struct{ error }

func (e diskError) Unwrap() error { return e.error }

// openCached opens a file's index in the cache, and builds it first if need be.
func (f Format) openCached(ctx context.Context, s *store, file cloudfile.File, build octree.Options) error {
	cached, err := cachePath(file.Path, f.CacheDir)
	if err == nil && s.open(cached, build.Source) == nil {
		_ = os.Chtimes(cached, time.Time{}, time.Now()) // marks it as used, if the cache can be written
		return nil
	}
	if err == nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(cached), 0o700), atomicfile.Check(cached))
	}
	if err != nil {
		return diskError{err}
	}
	if err := s.buildAt(ctx, cached, file, build); err != nil {
		return err
	}
	limit := cmp.Or(f.CacheBytes, defaultCacheBytes)
	atomicfile.Trim(cached, limit, limit)
	return nil
}

// buildTemporary builds an index that lasts until it is closed: in the system's temporary folder, or else in memory.
func (s *store) buildTemporary(ctx context.Context, file cloudfile.File, build octree.Options) (err error) {
	if s.temporary, err = os.MkdirTemp("", "farplane-"); err != nil {
		err = diskError{err}
	} else {
		err = s.buildAt(ctx, filepath.Join(s.temporary, "index"), file, build)
		if os.RemoveAll(s.temporary) == nil { // where an open file can be removed, nothing is left behind even by a crash
			s.temporary = ""
		}
	}
	if errors.As(err, new(diskError)) && file.Size <= largestInMemory {
		err = s.buildInMemory(ctx, file, build)
	}
	if errors.As(err, new(diskError)) || errors.Is(err, octree.ErrSpill) {
		return fmt.Errorf("%s: there is nowhere to keep its index, which needs about 60 bytes for each point; free some space, or set TMPDIR to a folder that has it: %w", file.Path, err)
	}
	return err
}

// buildAt writes an index to a path, and opens it.
func (s *store) buildAt(ctx context.Context, path string, file cloudfile.File, build octree.Options) error {
	build.TempDir = filepath.Dir(path)
	var fault error // of the point cloud
	err := atomicfile.Write(path, func(w io.Writer) error {
		out := watchedWriter{Writer: w}
		err := octree.Build(ctx, file, &out, build)
		if !out.failed && !errors.Is(err, octree.ErrSpill) {
			fault = err
		}
		return err
	})
	if err == nil {
		err = s.open(path, build.Source)
	}
	if err != nil && fault == nil {
		return diskError{err}
	}
	return err
}

type watchedWriter struct {
	io.Writer
	failed bool
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	w.failed = w.failed || err != nil
	return n, err
}

func (s *store) buildInMemory(ctx context.Context, file cloudfile.File, build octree.Options) error {
	var data bytes.Buffer
	err := octree.Build(ctx, file, &data, build)
	if err == nil {
		s.index, err = octree.Open(bytes.NewReader(data.Bytes()), int64(data.Len()))
	}
	return err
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

// discard keeps an index from being opened again. It is cut short by a byte, since Windows cannot remove an open file.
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
