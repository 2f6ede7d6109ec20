package main

import (
	"errors"
	"image"

	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// load reads the scene, and reports its warnings.
func (f *sceneFlags) load(c *console) (*scene.World, error) {
	w, err := scene.Load(f.Scene, f.readOptions())
	if err != nil {
		return nil, err
	}
	for _, warning := range w.Warnings {
		c.say("%s", warning)
	}
	return w, nil
}

// open loads the scene, and runs it up to the time that the flags ask for.
func (f *runFlags) open(c *console, size image.Point, strategies ...origin.Strategy) (*loop.Loop, error) {
	w, err := f.load(c)
	if err != nil {
		return nil, err
	}
	if err := f.start().Apply(w); err != nil {
		return nil, errors.Join(usageError{err}, w.Close())
	}
	l, err := loop.New(w, size, strategies...)
	if err == nil {
		err = l.Skip(float64(f.Time), c.ctx.Err)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return l, nil
}
