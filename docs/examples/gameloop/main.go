// Gameloop adds a floating origin to a game that knows only float32. A player
// walks up to a post 50,000 km out, once without the origin and once with it.
//
//	go run ./docs/examples/gameloop
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// game stands in for your engine.
type game struct{ player, post hp.RootPos }

// step walks for 1/60 s at 1.875 m/s.
func (g *game) step() { g.player.M = g.player.M.Add(mgl32.Vec3{1.875 / 60, 0, 0}) }

// play runs twenty minutes of a game and returns how far the post is ahead at the end.
func play(strategy origin.Strategy, start, post mgl64.Vec3) (metres float32, shifts uint64, err error) {
	frame, err := origin.NewFrame(origin.Config{Strategy: strategy})
	if err != nil {
		return 0, 0, err
	}
	g, err := load(frame, start, post)
	if err != nil {
		return 0, 0, err
	}

	// The floating origin: move your positions when it shifts, and update it between frames.
	frame.OnShift(func(s origin.Shift) { g.player, g.post = s.Point(g.player), s.Point(g.post) })
	for range 20 * 60 * 60 {
		g.step()
		position, err := frame.Root().Widen(g.player)
		if err != nil {
			return 0, 0, err
		}
		if _, err := frame.Update(origin.Focus{Position: position}); err != nil {
			return 0, 0, err
		}
		// Draw here.
	}
	return g.post.M.Sub(g.player.M).X(), frame.Shifts(), nil
}

// load takes the origin to the start before it narrows anything.
func load(frame *origin.Frame, start, post mgl64.Vec3) (g game, err error) {
	if _, err = frame.Update(origin.Focus{Position: start}); err != nil {
		return g, err
	}
	if g.player, err = frame.Root().Narrow(start); err != nil {
		return g, err
	}
	g.post, err = frame.Root().Narrow(post)
	return g, err
}

func run(out io.Writer) error {
	for _, strategy := range []origin.Strategy{origin.None{}, origin.Grid{}} {
		metres, shifts, err := play(strategy, mgl64.Vec3{50_000_000, 0, 0}, mgl64.Vec3{50_002_253.25, 0, 0})
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s: after a walk of 2250 m and %d shifts, the post is %g m ahead\n", strategy, shifts, metres); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
