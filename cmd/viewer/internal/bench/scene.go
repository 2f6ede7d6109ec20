package bench

import (
	"context"
	"errors"
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/stopwatch"
	"example.com/farplane/render"
)

// TimeScene opens a scene and draws it with its clock stopped until it has full detail.
// It then times frames as [Run.Time] does. Loading goes on beside the frames, as in a window.
func TimeScene(ctx context.Context, r *render.Renderer, open func() (*loop.Loop, error), frames int) (result Result, err error) {
	began := stopwatch.Now()
	l, err := open()
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	result = newResult(r, began, fmt.Sprint(l.Panes[0].View.Frame().Strategy()), "scene")
	for range l.World.Objects() {
		result.Objects++
	}
	l.World.RealTime = true
	for loading := true; loading; {
		f, err := timeFrame(l, r, 0)
		if err != nil || ctx.Err() != nil {
			return Result{}, errors.Join(err, ctx.Err())
		}
		loading = l.World.StreamStats().Missing > 0
		result.Load, result.UpdateMax = stopwatch.Since(began).Seconds(), max(result.UpdateMax, milliseconds(f.update))
		if result.FirstPicture == 0 && (!loading || hasTiles(l.Panes[0])) {
			result.FirstPicture = result.Load
		}
	}
	err = result.timeFrames(ctx, l, r, frames, func(int) {})
	return result, err
}

func hasTiles(pane *loop.Pane) bool {
	for range pane.View.Tiles {
		return true
	}
	return false
}

// count notes what a pane drew. A tile counts whole, as in other viewers of tiles,
// although those of its meshes that are out of view are culled.
func (r *Result) count(pane *loop.Pane) {
	add := func(mesh *assets.Mesh, copies int) {
		switch mesh.Mode {
		case assets.Triangles:
			r.Triangles += mesh.Primitives() * copies
		case assets.Points:
			r.Points += mesh.Primitives() * copies
		}
	}
	inTiles := map[*assets.Mesh]bool{}
	for _, drawn := range pane.View.Tiles {
		if !drawn.Joined {
			r.Tiles++
		}
		for _, piece := range drawn.Tile.Content().Pieces {
			add(piece.Mesh, max(len(piece.Parts), 1))
			inTiles[piece.Mesh] = true
		}
	}
	for _, draw := range pane.List.Draws {
		for _, run := range draw.Runs {
			if !inTiles[draw.Mesh] {
				add(draw.Mesh, int(run.Count))
			}
		}
	}
	r.Drawn = pane.List.Drawn
}
