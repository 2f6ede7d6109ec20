package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/assets/camerapath"
	"example.com/farplane/hp"
	"example.com/farplane/internal/loop"
)

// engineFlags make the camera and the positions behave as in the user's own program.
type engineFlags struct {
	FOV     degrees          `group:"camera" name:"fov" placeholder:"DEGREES" help:"The vertical field of view. Left out, the scene's."`
	Speed   speed            `group:"camera" placeholder:"LENGTH" help:"The mean speed of the flight or the path, in a length each second, as in 300m."`
	Path    string           `group:"camera" placeholder:"CSV" help:"Fly a recorded camera path, with the columns time,x,y,z and perhaps qx,qy,qz,qw."`
	Axes    *camerapath.Axes `group:"camera" placeholder:"godot|unity|unreal" help:"Whose axes and units the path has (default godot, the same as Farplane's)."`
	Storage storages         `group:"precision" placeholder:"float64|float32" help:"How positions are kept between frames. Two, as in float32,float64, are shown side by side."`
	Anchor  string           `group:"precision" enum:",parent,universe" default:"" placeholder:"parent|universe" help:"Where the root stays while the camera rides an object. Left out, parent, or universe with float32 storage."`

	path *camerapath.Path // once it has been read
}

// readPath checks the flags against each other, and reads the path, if there is one. Flying says that a flight is named too.
func (f *engineFlags) readPath(c *console, flying bool) (err error) {
	switch {
	case f.Anchor == "parent" && f.storesFloat32():
		return usageError{errors.New("--storage float32 keeps the root in the universe, as engines do; leave out --anchor parent")}
	case f.Path == "" && f.Axes != nil:
		return usageError{errors.New("--axes says how to read a camera path; give --path too")}
	case f.Path == "" || f.path != nil:
		return nil
	case flying:
		return usageError{errors.New("--path and --flight both move the camera; leave one out")}
	}
	if f.path, err = camerapath.Read(f.Path, f.axes()); err != nil {
		return err
	}
	for _, warning := range f.path.Warnings {
		c.say("%s", warning)
	}
	return nil
}

func (f *engineFlags) axes() camerapath.Axes {
	if f.Axes == nil {
		return camerapath.Godot
	}
	return *f.Axes
}

// storesFloat32 reports whether every pane does.
func (f *engineFlags) storesFloat32() bool {
	return len(f.Storage) > 0 && !slices.Contains(f.Storage, "float64")
}

// addTo returns a start with what these flags add to it.
func (f *engineFlags) addTo(s loop.Start) loop.Start {
	s.FOV, s.Speed, s.Path, s.Views.RootInUniverse = float64(f.FOV), float64(f.Speed), f.path, f.Anchor == "universe"
	if n := len(f.Storage); n > 0 {
		s.Views.Float32.Left, s.Views.Float32.Right = f.Storage[0] == "float32", f.Storage[n-1] == "float32"
	}
	return s
}

type degrees float64

func (d *degrees) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSuffix(string(text), "deg"), "°"), 64)
	if err != nil || !(value >= 0.001 && value <= 179) {
		return fmt.Errorf("%q is not a field of view; write degrees from 0.001 to 179, as in 75", text)
	}
	*d = degrees(value)
	return nil
}

// speed is in metres a second.
type speed float64

func (s *speed) UnmarshalText(text []byte) error {
	length, hourly := strings.CutSuffix(string(text), "/h")
	metres, err := hp.ParseLength(strings.TrimSuffix(length, "/s"))
	if hourly {
		metres /= 3600
	}
	if err != nil || !(metres > 0 && metres <= hp.LightYear) {
		return fmt.Errorf("%q is not a speed; write the length flown in a second, above zero and up to 1ly, as in 300m", text)
	}
	*s = speed(metres)
	return nil
}

// storages are one for all panes, or one for each half of a split screen.
type storages []string

func (s *storages) UnmarshalText(text []byte) error {
	*s = strings.Split(string(text), ",")
	for _, name := range *s {
		if len(*s) > 2 || name != "float64" && name != "float32" {
			return fmt.Errorf("there is no storage %q; use float64 or float32, or one for each half of a split screen", text)
		}
	}
	return nil
}
