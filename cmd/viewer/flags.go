package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/farplane/assets"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/headless"
)

// sceneFlags say what to load.
type sceneFlags struct {
	Scene        string       `arg:"" optional:"" default:"plane" help:"A built-in scene, a scene file or a save; or a model, a track, 3D Tiles, a point cloud, a raster, a vector file or web map tiles."`
	More         []string     `arg:"" optional:"" name:"file" help:"Further files, as layers of one scene."`
	Site         string       `placeholder:"NAME" help:"Start at this site of the scene."`
	Up           string       `enum:",y,z" default:"" placeholder:"y|z" help:"The up axis of a model file. Left out, it is detected."`
	CRS          crs          `name:"crs" placeholder:"CODE|auto" help:"The coordinate system of files that name none, as in EPSG:32632. Auto reads the .prj beside each, and is the default for several files."`
	HeightOffset heightOffset `placeholder:"LENGTH" help:"Add this to the heights of files that have a coordinate system."`
	streamFlags
	engineFlags
}

func (f *sceneFlags) readOptions() assets.ReadOptions {
	return assets.ReadOptions{Up: map[string]assets.Axis{"y": assets.YUp, "z": assets.ZUp}[f.Up], CRS: string(f.CRS), HeightOffset: float64(f.HeightOffset)}
}

// runFlags say how one run goes.
type runFlags struct {
	sceneFlags
	Strategy strategy `placeholder:"NAME[:VALUE]" help:"Use this in place of the scene's: ${strategies}."`
	Distance *length  `placeholder:"D" help:"Move the whole scene so that the camera starts at (D, 0, D), as in 50000km."`
	Flight   flight   `placeholder:"NAME" help:"A scripted camera: ${flights}."`
	Time     seconds  `placeholder:"T" help:"First run the scene and the flight for this long, as in 5s."`
}

func (f *runFlags) start() loop.Start {
	return f.added(loop.Start{Site: f.Site, Distance: (*float64)(f.Distance), Flight: string(f.Flight)})
}

// pictureFlags say how to draw.
type pictureFlags struct {
	Size     size    `default:"1280x720" placeholder:"WxH" help:"The size in pixels (default ${default})."`
	Quality  quality `placeholder:"auto|low|high" help:"High adds multisampling and finer shadows. Auto is high for pictures and on a GPU."`
	LogDepth bool    `help:"Use logarithmic depth even where the driver has reversed-Z."`
}

// renderOptions returns the renderer's options, with a quality to use in place of auto.
func (f *pictureFlags) renderOptions(auto render.Quality) render.Options {
	opts := render.Options{Quality: render.Quality(f.Quality), LogDepth: f.LogDepth}
	if opts.Quality == render.Auto {
		opts.Quality = auto
	}
	return opts
}

// offScreen calls draw with a renderer that needs no display.
func (f *pictureFlags) offScreen(auto render.Quality, draw func(*render.Renderer) error) error {
	context, err := headless.Open()
	if err != nil {
		return err
	}
	defer context.Close()
	opts := f.renderOptions(auto)
	opts.ProcAddress = context.ProcAddress
	r, err := render.New(opts)
	if err != nil {
		return err
	}
	defer r.Close()
	return draw(r)
}

// viewFlags are those of the commands that show a run.
type viewFlags struct {
	runFlags
	pictureFlags
	Split []strategy `placeholder:"A,B" help:"Show two strategies side by side."`
}

// strategies returns one for each pane, or none if the flags leave that to the scene.
func (f *viewFlags) strategies() ([]origin.Strategy, error) {
	switch {
	case len(f.Split) > 0 && f.Strategy.Strategy != nil:
		return nil, usageError{errors.New("--split names both strategies; leave out --strategy")}
	case len(f.Split) == 2:
		return []origin.Strategy{f.Split[0].Strategy, f.Split[1].Strategy}, nil
	case f.Split != nil:
		return nil, usageError{errors.New("--split takes two strategies, as in --split none,grid")}
	case f.Strategy.Strategy != nil:
		return []origin.Strategy{f.Strategy.Strategy}, nil
	}
	return nil, nil
}

func (f *viewFlags) open(c *console) (*loop.Loop, error) {
	strategies, err := f.strategies()
	if err != nil {
		return nil, err
	}
	return f.runFlags.open(c, image.Point(f.Size), strategies...)
}

// checkWords refuses a name or a path that was left out, and an output that would replace the scene.
func checkWords(call *kong.Context) error {
	var scenes []os.FileInfo
	for _, part := range call.Path {
		if part.Positional == nil {
			continue
		}
		names, _ := part.Positional.Target.Interface().([]string)
		for _, name := range append(slices.Clone(names), part.Positional.Target.String()) {
			if info, err := os.Stat(name); err == nil { // or else it is a built-in one
				scenes = append(scenes, info)
			}
		}
	}
	for _, part := range call.Path {
		if part.Flag == nil {
			continue
		}
		word, isWord := part.Flag.Target.Interface().(string)
		if isWord && (word == "" || strings.HasPrefix(word, "--")) {
			return fmt.Errorf("--%s has no value; write --%[1]s %s", part.Flag.Name, part.Flag.FormatPlaceHolder())
		}
		if err := checkFormat(part.Flag, word); err != nil {
			return err
		}
		if output, err := os.Stat(word); err == nil && namesOutput(part.Flag) && slices.ContainsFunc(scenes, func(scene os.FileInfo) bool { return os.SameFile(scene, output) }) {
			return fmt.Errorf("--%s %s would replace the scene; give another path", part.Flag.Name, word)
		}
	}
	return nil
}

// checkFormat refuses a name that promises another kind of picture than the flag writes.
func checkFormat(flag *kong.Flag, path string) error {
	want, isPicture := strings.CutPrefix(flag.PlaceHolder, "F.")
	got := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	if isPicture && got != want && slices.Contains(strings.Fields("png gif jpg jpeg webp bmp tif tiff exr mp4 webm mov avi"), got) {
		return fmt.Errorf("--%s %s would hold a %s; end the name with .%s", flag.Name, path, strings.ToUpper(want), want)
	}
	return nil
}

func namesOutput(flag *kong.Flag) bool {
	return strings.HasPrefix(flag.PlaceHolder, "F.") || slices.Contains([]string{"FILE", "DIR"}, flag.PlaceHolder)
}
