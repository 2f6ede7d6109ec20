package main

import (
	"errors"
	"image/png"
	"io"

	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/render"
)

type shotCommand struct {
	viewFlags
	Out string `required:"" placeholder:"F.png" help:"The picture to write."`
	HUD bool   `name:"hud" help:"Draw the HUD too."`
}

func (s *shotCommand) Run(c *console) (err error) {
	if err := atomicfile.Check(s.Out); err != nil {
		return err
	}
	l, err := s.open(c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.Close()) }()
	return s.offScreen(render.High, func(r *render.Renderer) error {
		if err := l.Advance(0); err != nil {
			return err
		}
		if err := l.Draw(r); err != nil {
			return err
		}
		return writePicture(c, r, s.Out)
	})
}

// writePicture writes what the renderer has drawn as a PNG, whole or not at all.
func writePicture(c *console, r *render.Renderer, path string) error {
	picture, err := r.Picture()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := png.Encode(w, picture); err != nil {
			return err
		}
		return c.ctx.Err()
	})
}
