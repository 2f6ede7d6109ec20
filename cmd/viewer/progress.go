package main

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	quietFor     = 500 * time.Millisecond // work that ends sooner shows no bar
	timeToStop   = 400 * time.Millisecond
	redrawEvery  = 100 * time.Millisecond
	logLineEvery = 3 * time.Second // a log keeps its lines, so it gets few
)

// longJob shows how far some work has come on standard error: as a bar on a
// terminal, and as a line now and then in a log.
type longJob struct {
	console    *console
	title      string
	percent    atomic.Int64
	onTerminal bool
	due        time.Time
	bar        *progressbar.ProgressBar
}

func (c *console) startJob(title string) *longJob {
	if file, ok := c.log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &longJob{console: c, title: title, onTerminal: true, due: time.Now().Add(quietFor)}
	}
	return &longJob{console: c, title: title, due: time.Now().Add(logLineEvery)}
}

// advance may be called from any goroutine.
func (j *longJob) advance(done, total int64) { j.percent.Store(min(100*done/max(total, 1), 99)) }

func (j *longJob) show() {
	now := time.Now()
	if now.Before(j.due) {
		return
	}
	if !j.onTerminal {
		j.console.say("%s: %d%%", j.title, j.percent.Load())
		j.due = now.Add(logLineEvery)
		return
	}
	if j.bar == nil {
		j.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(j.console.log), progressbar.OptionSetDescription(printable(j.title)),
			progressbar.OptionSetWidth(24), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = j.bar.Set64(j.percent.Load()) // work goes on without its bar
	j.due = now.Add(redrawEvery)
}

// note writes a line now and then, for work whose end is not known.
func (j *longJob) note(format string, args ...any) {
	if now := time.Now(); now.After(j.due) {
		j.console.say(j.title+": "+format, args...)
		j.due = now.Add(logLineEvery)
	}
}

func (j *longJob) end() {
	if j.bar != nil {
		_ = j.bar.Finish()
	}
}

// await runs work, and shows its job, if it has one. On Ctrl-C the work has a moment to stop
// and remove its temporary files. Work that cannot stop is left to end with the program.
func await[T any](c *console, job *longJob, work func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	var redraw <-chan time.Time
	if job != nil {
		defer job.end()
		redraw = time.Tick(redrawEvery)
	}
	for {
		select {
		case err := <-done:
			return result, err
		case <-c.ctx.Done():
			select {
			case <-done:
			case <-time.After(timeToStop):
			}
			return nil, c.ctx.Err()
		case <-redraw:
			job.show()
		}
	}
}
