package loop

import (
	"image"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func TestEachHalfHasItsOwnStorage(t *testing.T) {
	// A step of 0.4 mm is lost 10 km from the root.
	const text = `{version: 1, camera: {position: [10km, 0, 5], look_at: [10km, 0, 0]},
  objects: [{shape: cube, position: [10km, 0, 0], motion: {velocity: [0.024, 0, 0]}}]}`
	w, err := scene.Parse("snail.yaml", []byte(text), assets.ReadOptions{})
	must.OK(t, err)
	l, err := New(w, image.Pt(64, 36), origin.None{}, origin.None{})
	must.OK(t, err)
	defer func() { must.OK(t, l.Close()) }()
	var options ViewOptions
	options.Float32.Left = true
	l.SetViewOptions(options)
	must.OK(t, l.Skip(10, nil), l.Advance(0))
	moved := func(pane int) float32 {
		list := l.Panes[pane].List
		return list.Instances[list.Draws[0].Runs[0].First].Offset[0] - list.Camera.Eye.M[0]
	}
	if moved(0) != 0 || moved(1) < 0.239 {
		t.Errorf("the snail has gone %v m on the left and %v m on the right", moved(0), moved(1))
	}
	// Another strategy starts from the true positions.
	if must.OK(t, l.SetStrategies(origin.Teleport{}, origin.None{}), l.Advance(0)); moved(0) < 0.239 || l.Panes[1].View.Storage != nil {
		t.Errorf("under another strategy it has gone %v m", moved(0))
	}
}
