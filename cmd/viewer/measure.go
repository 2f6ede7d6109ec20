package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/farplane/cmd/viewer/internal/measure"
	"example.com/farplane/cmd/viewer/internal/measure/frames"
	"example.com/farplane/cmd/viewer/internal/measure/page"
	"example.com/farplane/cmd/viewer/internal/report"
)

type measureCommand struct {
	Frames    string    `arg:"" help:"A recording of a slow camera move: a video, a GIF, or a folder of PNG or JPEG frames."`
	Reference string    `placeholder:"FRAMES" help:"The same shot, recorded at the origin. With it, error is measured too."`
	Tolerance tolerance `default:"0.1" placeholder:"PX" help:"The most jitter or error that counts as steady, in pixels (default ${default})."`
	Check     bool      `help:"Exit with 1 if the recording shakes, or if that cannot be told."`
	Out       string    `placeholder:"DIR" help:"Write index.html, report.json and report.csv in this folder."`
	JSON      bool      `name:"json" help:"Print the figures as one JSON object."`
}

func (f *measureCommand) Run(c *console) error {
	if f.Out != "" {
		if err := report.CheckDir(f.Out); err != nil {
			return err
		}
	}
	job := c.startJob("measuring")
	result, err := measure.Job{
		Recording: f.Frames, Reference: f.Reference, Tolerance: float64(f.Tolerance), Open: frames.Open,
		Progress: func(path string, frame int) { job.note("frame %d of %s", frame, printable(filepath.Base(path))) },
	}.Run(c.ctx)
	if err != nil {
		return err
	}
	rep := &page.Report{Result: result, Command: commandAsTyped(c.args)}
	write := rep.WriteText
	if f.JSON {
		write = rep.WriteJSON
	}
	return errors.Join(f.writeReport(c, rep), outputError(write(c.out)), f.check(rep))
}

func (f *measureCommand) writeReport(c *console, rep *page.Report) error {
	if f.Out == "" {
		return nil
	}
	if err := rep.AddPictures(c.ctx); err != nil {
		return err
	}
	if err := report.WriteDir(f.Out, rep); err != nil {
		return err
	}
	c.say("wrote index.html, report.json and report.csv in %s", f.Out)
	return nil
}

func (f *measureCommand) check(rep *page.Report) error {
	switch {
	case !f.Check || rep.Verdict == measure.Steady:
		return nil
	case rep.Verdict == measure.CannotTell:
		return fmt.Errorf("cannot tell whether it is steady: %s", strings.Join(rep.Doubts, "; "))
	}
	return fmt.Errorf("not steady within %g px: %s", f.Tolerance, strings.ToLower(strings.TrimSuffix(rep.Headline(), ".")))
}
