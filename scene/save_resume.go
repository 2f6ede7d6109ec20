package scene

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/farplane/assets"
)

// latestTime is past any clock that a save may hold: 30 million years.
const latestTime = 1e15

// resumer makes a world from the records of a save.
type resumer struct {
	records
	path  string
	world *World
	keys  *nodeKeys
}

func loadSave(path string, opts assets.ReadOptions) (*World, error) {
	saved, err := readSave(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return resume(path, saved, opts)
}

func resume(path string, saved records, opts assets.ReadOptions) (*World, error) {
	r := resumer{records: saved, path: path}
	if err := r.remake(opts); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := r.restore(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), r.world.Close())
	}
	return r.world, nil
}

// remake loads the scene as it was loaded the first time.
func (r *resumer) remake(opts assets.ReadOptions) error {
	saved, err := onlyRecord[savedScene](r.records, "scene")
	if err != nil {
		return err
	}
	folder, err := r.findFolder(saved)
	if err != nil {
		return err
	}
	opts.Up = 0
	for axis, name := range axisNames {
		if name == saved.Up {
			opts.Up = axis
		}
	}
	if source := filepath.Join(folder, filepath.Base(saved.Source)); saved.Text == nil {
		r.world, err = loadLone(source, opts)
	} else {
		r.world, err = Parse(source, saved.Text, opts)
	}
	return err
}

// findFolder returns the first place that has all the scene's files: where it was
// as seen from the save, where it was on the disk, or beside the save.
func (r *resumer) findFolder(saved *savedScene) (string, error) {
	beside := realPath(filepath.Dir(r.path))
	var first string
	for _, folder := range []string{joinSlashed(beside, saved.Folder), filepath.FromSlash(saved.Absolute), beside} {
		var missing string
		err := eachRecord(r.records, "file", func(file *savedFile) error {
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
	r.keys = w.roster.keys(w)
	saved, err := onlyRecord[savedWorld](r.records, "world")
	if err != nil {
		return err
	}
	if saved.Time < 0 || saved.Time > latestTime {
		return errors.New("the save's clock is out of range; use an earlier save")
	}
	w.time, w.Notes = saved.Time, saved.Notes
	for _, stage := range []func() error{
		func() error { return r.repeatMoves(saved.Moves) }, r.restoreNodes,
		func() (err error) { w.Camera, err = r.camera(&saved.Camera); return err },
		r.restoreSites, r.restoreFlight, r.restoreSystems, r.checkPhysicsClock, r.restoreViews, r.restoreHomes,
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
		eachRecord(r.records, "site", func(saved *savedSite) error {
			if len(w.Sites) == maxSites {
				return fmt.Errorf("there are more than %d sites", maxSites)
			}
			camera, err := r.camera(&saved.Camera)
			w.Sites = append(w.Sites, Site{saved.Name, camera})
			return err
		}),
		eachRecord(r.records, "inset", func(saved *savedSite) error {
			camera, err := r.camera(&saved.Camera)
			w.Inset = &Site{saved.Name, camera}
			return err
		}),
	)
}

func (r *resumer) restoreFlight() error {
	w := r.world
	return eachRecord(r.records, "flight", func(saved *savedFlight) error {
		switch {
		case !slices.Contains(Flights(), saved.Name) || saved.Name == "track" && len(w.route.stops) == 0:
			return fmt.Errorf("there is no flight %.40q", saved.Name)
		case saved.Began < 0 || saved.Began > w.time:
			return errors.New("the flight begins at a time that has not come")
		}
		start, err := r.camera(&saved.Start)
		w.flight = flight{name: saved.Name, start: start, began: saved.Began, leg: saved.Leg}
		return err
	})
}

func (r *resumer) warn(format string, args ...any) {
	r.world.Warnings = append(r.world.Warnings, r.path+": "+fmt.Sprintf(format, args...))
}
