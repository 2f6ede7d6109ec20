package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/farplane/cmd/viewer/internal/bench"
	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/units"
	"example.com/farplane/origin"
	"example.com/farplane/render"
)

type benchCommand struct {
	runFlags
	Frames        count  `default:"60" placeholder:"N" help:"Frames to time, after 10 of warm-up (default ${default})."`
	Objects       count  `default:"1000000" placeholder:"N" help:"How many cubes, if no scene is given (default ${default})."`
	Moving        int    `placeholder:"PERCENT" help:"The share of them that move on every frame."`
	Layout        string `default:"field" enum:"field,scattered,nested,mixed" placeholder:"NAME" help:"How the cubes lie: field (the default); scattered over the whole plane; nested in containers; or mixed shapes and colours."`
	TeleportEvery count  `placeholder:"N" help:"Report a teleport on every Nth frame, to time the rebases of the teleport strategy."`
	pictureFlags
	Shot       string `placeholder:"F.png" help:"Write the last frame."`
	CPUProfile string `name:"cpu-profile" placeholder:"FILE" help:"Write a CPU profile, for go tool pprof."`
	MemProfile string `placeholder:"FILE" help:"Write a profile of what was allocated."`
	JSON       bool   `name:"json" help:"Print one JSON object."`
}

const (
	maxBenchObjects = 50_000_000 // some 4 GB
	maxBenchFrames  = 1_000_000
)

func (b *benchCommand) Validate() error {
	switch {
	case b.Moving < 0 || b.Moving > 100:
		return fmt.Errorf("--moving is %d; use a percentage from 0 to 100", b.Moving)
	case b.Objects > maxBenchObjects:
		return fmt.Errorf("--objects is %d; use at most %d", b.Objects, maxBenchObjects)
	case b.Frames > maxBenchFrames:
		return fmt.Errorf("--frames is %d; use at most %d", b.Frames, maxBenchFrames)
	}
	return nil
}

// fieldFlags describe the field of cubes.
var fieldFlags = []string{"objects", "moving", "layout", "teleport-every"}

// timesScene reports whether a scene was given, and refuses the flags that are only for the other kind of run.
func timesScene(call *kong.Context) (isScene bool, err error) {
	isScene = slices.ContainsFunc(call.Path, func(p *kong.Path) bool { return p.Positional != nil })
	for _, part := range call.Path {
		if part.Flag == nil {
			continue
		}
		forField := slices.Contains(fieldFlags, part.Flag.Name)
		forBoth := slices.Contains(strings.Fields("frames strategy distance size quality log-depth shot cpu-profile mem-profile json"), part.Flag.Name)
		if isScene && forField {
			return false, fmt.Errorf("--%s is for the field of cubes; leave it out, or leave out the scene", part.Flag.Name)
		} else if !isScene && !forField && !forBoth {
			return false, fmt.Errorf("--%s needs a scene, as in viewer bench plane; the field of cubes has its own flight", part.Flag.Name)
		}
	}
	return isScene, nil
}

func (b *benchCommand) timeField(c *console, r *render.Renderer) (bench.Result, error) {
	return bench.Run{
		Field:    bench.Field{Objects: int(b.Objects), Distance: float64(*cmp.Or(b.Distance, new(length(5e7)))), Moving: b.Moving, Layout: b.Layout},
		Strategy: cmp.Or[origin.Strategy](b.Strategy.Strategy, origin.Grid{}),
		Size:     image.Point(b.Size), Frames: int(b.Frames), TeleportEvery: int(b.TeleportEvery),
	}.Time(c.ctx, r)
}

func (b *benchCommand) timeScene(c *console, r *render.Renderer) (bench.Result, error) {
	return bench.TimeScene(c.ctx, r, func() (*loop.Loop, error) { return b.open(c, image.Point(b.Size), b.Strategy.list()...) }, int(b.Frames))
}

func (b *benchCommand) Run(c *console, call *kong.Context) error {
	isScene, err := timesScene(call)
	if err != nil {
		return usageError{err}
	}
	for _, path := range []string{b.Shot, b.CPUProfile, b.MemProfile} {
		if path != "" {
			if err := atomicfile.Check(path); err != nil {
				return err
			}
		}
	}
	work := b.timeField
	if isScene {
		work = b.timeScene
	}
	return b.offScreen(render.Low, func(r *render.Renderer) error {
		var result bench.Result
		err := b.profiled(func() (err error) {
			result, err = work(c, r)
			return err
		})
		if err == nil && b.Shot != "" {
			err = writePicture(c, r, b.Shot)
		}
		if err != nil {
			return err
		}
		if b.JSON {
			return json.NewEncoder(c.out).Encode(result)
		}
		return printBench(c.out, &result)
	})
}

// profiled runs work, and writes the profiles that were asked for if it succeeds.
func (b *benchCommand) profiled(work func() error) error {
	var cpu bytes.Buffer
	var files []atomicfile.File
	if b.CPUProfile != "" {
		if err := pprof.StartCPUProfile(&cpu); err != nil {
			return err
		}
		files = append(files, atomicfile.File{Path: b.CPUProfile, Write: func(w io.Writer) error {
			_, err := cpu.WriteTo(w)
			return err
		}})
	}
	if b.MemProfile != "" {
		files = append(files, atomicfile.File{Path: b.MemProfile, Write: func(w io.Writer) error {
			runtime.GC() // a profile holds only what a collection has seen
			return pprof.Lookup("allocs").WriteTo(w, 0)
		}})
	}
	err := work()
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	return atomicfile.WriteAll(files...)
}

func printBench(out io.Writer, r *bench.Result) error {
	rebases := "none"
	if r.Rebases > 0 {
		rebases = fmt.Sprintf("%d; their frames took %.2f ms, and at worst %.2f ms", r.Rebases, r.RebaseP50, r.RebaseMax)
	}
	driver := r.Driver
	if r.OnSoftware {
		driver += " (software)"
	}
	_, err := fmt.Fprintf(out, `objects      %s (%s), %s drawn
last frame   %s triangles, %s points, %s tiles
strategy     %s
frame        %.2f ms; 99th percentile %.2f ms
scene        %.2f ms of that
rebases      %s
uploads      %s a frame
allocations  %.2f a frame
build        %.2f s
load         %.2f s to the first picture, %.2f s to full detail; it held up a frame for at most %.2f ms
peak memory  %.0f MB
driver       %s
`, units.Count(int64(r.Objects)), r.Layout, units.Count(int64(r.Drawn)),
		units.Count(int64(r.Triangles)), units.Count(int64(r.Points)), units.Count(int64(r.Tiles)), r.Strategy, r.FrameP50, r.FrameP99, r.SceneP50,
		rebases, units.Bytes(r.UploadP50), r.Allocs, r.Build, r.FirstPicture, r.Load, r.UpdateMax, r.PeakRSS, driver)
	return err
}
