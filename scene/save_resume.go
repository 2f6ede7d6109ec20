package scene

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/savefile"
)

// latestTime is past any clock that a save may hold: 30 million years.
const latestTime = 1e15

// resumer makes a world from the records of a save.
type resumer struct {
	savefile.Records
	path    string
	world   *World
	keys    *nodeKeys
	values  *savefile.Decoder
	rebuilt []rebuiltSaver
	named   map[string]int
}

func (l Loader) loadSave(ctx context.Context, path string) (*World, error) {
	saved, err := savefile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l.resume(ctx, path, saved)
}

func (l Loader) resume(ctx context.Context, path string, saved savefile.Records) (*World, error) {
	r := resumer{Records: saved, path: path}
	if err := r.remake(ctx, l); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := r.restore(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), r.world.Close())
	}
	return r.world, nil
}

// remake loads the scene as it was loaded the first time.
func (r *resumer) remake(ctx context.Context, l Loader) error {
	saved, err := savefile.Only[savedScene](r.Records, "scene")
	if err != nil {
		return err
	}
	if saved.Source == "" && saved.Text == nil {
		r.world = New()
		r.world.SaveAdded = false // until the save says so
		return nil
	}
	folder, err := r.findFolder(saved)
	if err != nil {
		return err
	}
	given, settings := settingsOf(&l.Options), readSettings{
		up: named[assets.Axis](axisNames, saved.Up), crs: saved.CRS, overrideCRS: saved.OverrideCRS,
		heights: named[heights.Reference](heightsNames, saved.Heights), offset: saved.HeightOffset, zeroOffset: saved.ZeroOffset,
		raster: named[assets.RasterKind](rasterNames, saved.Raster),
	}
	l.Options, l.oldHeights, l.allOldHeights = settings.in(l.Options), saved.OldHeights, r.Version == 1
	source := saved.Source
	if !fileformat.IsAddress(source) {
		source = filepath.Join(folder, filepath.Base(source))
	}
	if saved.Text == nil {
		r.world, err = l.loadLone(ctx, source)
	} else {
		r.world, err = l.Parse(ctx, source, saved.Text)
	}
	if err == nil {
		r.world.obeyed &^= given.differences(settings)
	}
	return err
}

// findFolder returns the first place that has all the scene's files: where it was
// as seen from the save, where it was on the disk, or beside the save.
func (r *resumer) findFolder(saved *savedScene) (string, error) {
	beside := savefile.RealPath(filepath.Dir(r.path))
	var first string
	for _, folder := range []string{joinSlashed(beside, saved.Folder), filepath.FromSlash(saved.Absolute), beside} {
		var missing string
		err := savefile.Each(r.Records, "file", func(file *savedFile) error {
			if missing == "" {
				if _, err := os.Stat(joinSlashed(folder, file.Path)); err != nil {
					missing = joinSlashed(folder, file.Path)
				}
			}
			return nil
		})
		if err != nil || missing == "" {
			return folder, err
		}
		if first == "" {
			first = missing
		}
	}
	return "", fmt.Errorf("the save needs %s, which is gone; put it back, or put the scene's models and tracks beside the save", first)
}

func joinSlashed(folder, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func (r *resumer) restore() error {
	w := r.world
	r.keys = w.baseline.keys(w)
	w.keys = r.keys
	defer func() { w.keys = nil }()
	saved, err := savefile.Only[savedWorld](r.Records, "world")
	if err != nil {
		return err
	}
	if saved.Time < 0 || saved.Time > latestTime {
		return errors.New("the save's clock is out of range; use an earlier save")
	}
	if r.values, err = savefile.NewDecoder(r.Records); err != nil {
		return err
	}
	w.time, w.Notes = saved.Time, saved.Notes
	for _, stage := range []func() error{
		func() error { return r.repeatMoves(saved.Moves) }, r.makeNodes, r.restoreNodes, r.restoreSurroundings,
		func() (err error) { w.Camera, err = r.camera(&saved.Camera); return err },
		r.restoreSites, r.restoreFlight, r.rebuildSystems, r.restoreSystems, r.restoreAddedStates, r.restoreViews, r.restoreHomes,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

func (r *resumer) restoreSites() error {
	w := r.world
	w.Sites, w.Inset = nil, nil
	return errors.Join(
		savefile.Each(r.Records, "site", func(saved *savedSite) error {
			if len(w.Sites) == maxSites {
				return fmt.Errorf("there are more than %d sites", maxSites)
			}
			camera, err := r.camera(&saved.Camera)
			w.Sites = append(w.Sites, Site{saved.Name, camera})
			return err
		}),
		savefile.Each(r.Records, "inset", func(saved *savedSite) error {
			camera, err := r.camera(&saved.Camera)
			w.Inset = &Site{saved.Name, camera}
			return err
		}),
	)
}

func (r *resumer) warn(format string, args ...any) {
	r.world.Warnings = append(r.world.Warnings, r.path+": "+fmt.Sprintf(format, args...))
}
