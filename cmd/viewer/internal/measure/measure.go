// Package measure finds the jitter in a recording from any engine. It follows patches of the picture, and
// reports how far they depart from smooth motion, or from a recording of the same shot at the origin.
//
// Frames stream through: only some tens of them are held at once, and a few numbers for each of the rest.
package measure

import (
	"context"
	"fmt"

	"example.com/farplane/cmd/viewer/internal/measure/frames"
	"example.com/farplane/cmd/viewer/internal/measure/track"
)

// An Opener starts to read a recording, as [frames.Open] does.
type Opener func(ctx context.Context, path string) (frames.Reader, error)

// Job is a recording to measure.
type Job struct {
	Recording string
	Reference string  // the same shot at the origin, or ""
	Tolerance float64 // the most that counts as steady, in pixels
	Open      Opener
	// Progress, if not nil, is told of each frame that has been read.
	Progress func(path string, frame int)
}

// Run measures the recording. One that shakes, or of which nothing can be told, is a result and not an error.
func (j Job) Run(ctx context.Context) (*Result, error) {
	own, err := j.follow(ctx, j.Recording, nil)
	if err != nil {
		return nil, err
	}
	if j.Reference == "" {
		return j.conclude(own, nil), nil
	}
	best := newComparison(own, frameForFrame)
	reference, err := j.follow(ctx, j.Reference, best)
	if err != nil {
		return nil, err
	}
	// Another pairing can explain away some of a real error, so without a reason to expect one it must explain nearly all.
	better := 0.25
	if repeated, afterDrop := own.timingFaults(); len(own.frames) != len(reference.frames) {
		better = 0.9
	} else if len(repeated)+len(afterDrop) > 0 && !own.couldBeRounding() {
		better = 0.5
	}
	for _, pair := range otherPairings(own, reference) {
		if best.cost() == 0 {
			break
		}
		other := newComparison(own, pair)
		if _, err := j.follow(ctx, j.Reference, other); err != nil {
			return nil, err
		}
		if other.cost() < better*best.cost() {
			best, better = other, 1
		}
	}
	return j.conclude(own, best), nil
}

// follow surveys a recording. With a comparison, that is the reference, and its patches are also found in the job's recording.
func (j Job) follow(ctx context.Context, path string, c *comparison) (*survey, error) {
	own, err := openPictures(ctx, j.Open, path)
	if err != nil {
		return nil, err
	}
	defer own.close()
	var others *pictures
	loss := own.loss
	if c != nil {
		if others, err = openPictures(ctx, j.Open, j.Recording); err != nil {
			return nil, err
		}
		defer others.close()
		defer c.judging.flush()
		loss = max(loss, others.loss)
	}
	s, tracker := newSurvey(), new(track.Tracker)
	for number := 0; ; number++ {
		picture, err := own.next()
		switch {
		case err != nil:
			return nil, err
		case picture == nil && number == 0:
			return nil, fmt.Errorf("%s: it has no frames; record it again", path)
		case picture == nil:
			s.finish()
			return s, nil
		}
		patches, lost := tracker.Advance(picture)
		var other *track.Picture
		if c != nil && c.pair(number) >= 0 {
			if other, err = others.skipTo(c.pair(number)); err != nil {
				return nil, err
			} else if c.size = own.size; others.size != own.size {
				return nil, fmt.Errorf("%s is %dx%d, but its reference %s is %dx%d; record both at one size",
					j.Recording, others.size.X, others.size.Y, path, own.size.X, own.size.Y)
			}
			tracker.Compare(other)
		}
		f := newFrame(number, patches, lost, own.size.X, loss)
		if s.add(f, picture); other != nil {
			c.add(f)
		}
		if j.Progress != nil {
			j.Progress(path, number)
		}
	}
}
