package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/cmd/viewer/internal/gifenc"
	"example.com/farplane/cmd/viewer/internal/report"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/units"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/storage"
)

const (
	closeUpWidth, closeUpHeight = 320, 240 // pixels, of each side
	closeUpGap                  = 4
	closeUpFrames               = 20
	closeUpDelay                = 50 * time.Millisecond
	// A close-up magnifies plain float32's error to about shownError pixels, but by no more than maxZoom.
	shownError, maxZoom = 12, 16
)

// addCloseUps films plain float32 beside the recommended strategy, or beside camera if that is no other.
func (s *comparison) addCloseUps(r *render.Renderer) error {
	best, recommended := candidate{strategy{origin.Camera{}}, "camera"}, s.report.Recommend().Strategy
	for _, c := range s.Strategy {
		if c.name == recommended && c.Strategy != (origin.None{}) {
			best = c
		}
	}
	for _, distance := range s.closeUpDistances() {
		err := s.inWorld(s.Flight[0], distance, func(w *scene.World) error { return s.addCloseUp(r, w, best) })
		if err != nil {
			return fmt.Errorf("filming a close-up: %w", err)
		}
	}
	return nil
}

// closeUpDistances returns the farthest distance and, of several, the middle one.
func (s *comparison) closeUpDistances() []*float64 {
	all := s.distances()
	slices.SortFunc(all, func(a, b *float64) int { return cmp.Compare(math.Abs(*a), math.Abs(*b)) })
	return unique([]*float64{all[(len(all)-1)/2], all[len(all)-1]})
}

// closeUp is two views of one world: plain float32, and the strategy that it is shown beside.
type closeUp struct {
	renderer *render.Renderer
	world    *scene.World
	views    [2]*scene.View
	errors   [2]float64 // pixels, at the comparison's size
}

func (s *comparison) addCloseUp(r *render.Renderer, w *scene.World, best candidate) (err error) {
	for range int64(math.Round(float64(s.Time) / loop.Tick)) {
		if err := cmp.Or(s.console.ctx.Err(), w.Step(loop.Tick)); err != nil {
			return err
		}
	}
	c, trial := closeUp{renderer: r, world: w}, s.trial()
	for i, strategy := range [...]origin.Strategy{origin.None{}, best.Strategy} {
		if c.views[i], err = scene.NewView(w, strategy); err != nil {
			return err
		}
		defer c.views[i].Close()
		if c.views[i].RootInUniverse = trial.RootInUniverse; trial.Float32 {
			c.views[i].Storage = storage.NewFloat32(w)
		}
	}
	if err := w.Fly("drift"); err != nil {
		return err
	}
	target, zoom, err := c.aim(trial.Size)
	if err != nil {
		return err
	}
	focal := zoom * float64(trial.Size.Y) / 2 / math.Tan(mgl64.DegToRad(cmp.Or(w.Camera.FOV, 60))/2)
	frames, err := c.film(target, mgl64.RadToDeg(2*math.Atan(closeUpHeight/2/focal)), s.console.ctx.Err)
	if err != nil {
		return err
	}
	position, err := w.Camera.UniversePosition()
	shown := report.CloseUp{
		Title: fmt.Sprintf("%s from the origin", units.Length(largestCoordinate(position))), Still: frames[0],
		Left: "plain float32: off by " + units.Pixels(c.errors[0]), Right: best.name + ": off by " + units.Pixels(c.errors[1]),
	}
	if zoom > 1 {
		shown.Title += fmt.Sprintf(", magnified %.0f times", zoom)
	}
	if err == nil {
		shown.GIF, err = pingPongGIF(frames)
	}
	s.report.CloseUps = append(s.report.CloseUps, shown)
	return err
}

// aim measures the two views, and returns the point where their pictures differ most, in
// the space of the camera's parent, and how much to magnify it.
func (c *closeUp) aim(size image.Point) (target mgl64.Vec3, zoom float64, err error) {
	var pictures [2]*image.RGBA
	for i, view := range c.views {
		list, err := c.measure(i, view, size)
		if err == nil {
			err = c.renderer.Draw(list, image.Point{})
		}
		if err == nil {
			pictures[i], err = c.renderer.Picture()
		}
		if err != nil {
			return target, 0, err
		}
	}
	if zoom = math.Round(min(shownError/c.errors[0], maxZoom)); zoom < 1 {
		zoom = min(closeUpHeight/float64(size.Y), 1) // the whole height of the view
	}
	patch := mostDifferent(pictures[0], pictures[1], image.Pt(int(closeUpWidth/zoom), int(closeUpHeight/zoom)))
	x, y := float64(patch.Min.X+patch.Max.X)/2, float64(patch.Min.Y+patch.Max.Y)/2
	camera := c.world.Camera
	distance := camera.Focus
	if hit, found := c.views[1].Pick(x, y); found {
		distance = hit.Distance
	}
	focal := float64(size.Y) / 2 / math.Tan(mgl64.DegToRad(camera.FOV)/2)
	ray := mgl64.Vec3{x - float64(size.X)/2, float64(size.Y)/2 - y, -focal}.Normalize()
	return camera.Position.Add(camera.Rotation.Rotate(ray).Mul(distance)), zoom, nil
}

func (c *closeUp) measure(side int, view *scene.View, size image.Point) (*drawlist.List, error) {
	list, err := view.Update(size.X, size.Y)
	if err := cmp.Or(err, c.renderer.Begin(size.X, size.Y)); err != nil {
		return nil, err
	}
	reading, err := meter.New(c.renderer, c.world, view).Measure(list)
	c.errors[side] = reading.Error
	return list, err
}

// film draws the two views side by side, through a lens that stays on the target.
func (c *closeUp) film(target mgl64.Vec3, fov float64, stop func() error) (frames []*image.RGBA, err error) {
	for range closeUpFrames {
		err = cmp.Or(stop(), c.world.Step(closeUpDelay.Seconds()), c.renderer.Begin(2*closeUpWidth+closeUpGap, closeUpHeight))
		camera := c.world.Camera
		camera.FOV = fov
		camera.LookAt(target, camera.Rotation.Rotate(mgl64.Vec3{0, 1, 0}))
		for i, view := range c.views {
			view.Camera = &camera
			list, updateErr := view.Update(closeUpWidth, closeUpHeight)
			if err = cmp.Or(err, updateErr); err != nil {
				return nil, err
			}
			err = c.renderer.Draw(list, image.Pt(i*(closeUpWidth+closeUpGap), 0))
		}
		frame, pictureErr := c.renderer.Picture()
		if err = cmp.Or(err, pictureErr); err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

// pingPongGIF makes a GIF that plays forward and then backward, so that its loop has no jump.
func pingPongGIF(frames []*image.RGBA) ([]byte, error) {
	var b bytes.Buffer
	gif, last := gifenc.New(&b, gifenc.Options{}), len(frames)-1
	for i := range 2 * last {
		if err := gif.Add(frames[min(i, 2*last-i)], closeUpDelay); err != nil {
			return nil, err
		}
	}
	err := gif.Close()
	return b.Bytes(), err
}

// mostDifferent returns the patch in which two pictures of one size differ most, or the middle one if they are alike.
func mostDifferent(a, b *image.RGBA, size image.Point) image.Rectangle {
	patch := image.Rectangle{Max: size}.Intersect(a.Rect)
	room := a.Rect.Max.Sub(patch.Max)
	best, most := patch.Add(room.Div(2)), 0
	for y := 0; y <= room.Y; y += size.Y / 3 {
		for x := 0; x <= room.X; x += size.X / 3 {
			at := patch.Add(image.Pt(x, y))
			if amount := differenceIn(a, b, at); amount > most {
				best, most = at, amount
			}
		}
	}
	return best
}

func differenceIn(a, b *image.RGBA, patch image.Rectangle) (squares int) {
	for y := patch.Min.Y; y < patch.Max.Y; y++ {
		for i := a.PixOffset(patch.Min.X, y); i < a.PixOffset(patch.Max.X, y); i++ {
			d := int(a.Pix[i]) - int(b.Pix[i])
			squares += d * d
		}
	}
	return squares
}
