package viewer

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render/window"
	"example.com/farplane/scene/drawlist"
)

// overhead looks straight down from 10 m on x = z = 2^23, where the float32 step goes from half a metre to one.
const overhead = `version: 1
camera: {position: [8388608.3, 10, 8388608.3], look_at: [8388608.3, 0, 8388608.2999]}
`

// guideEnds returns the universe points of the ground that the ends of a pane's guide lines cover.
func guideEnds(r *rig, list *drawlist.List, c color.NRGBA) (ends []mgl64.Vec3) {
	camera := r.Loop.World.Camera
	for _, corner := range list.Guides {
		if got := corner.Color; got.A > 60 && math.Abs(float64(got.G)/float64(got.A)-float64(c.G)/255) < 0.02 {
			p := corner.Position
			ray := camera.Rotation.Rotate(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])})
			ends = append(ends, camera.Position.Add(ray.Mul(-camera.Position[1]/ray[1])))
		}
	}
	return ends
}

func TestTheLatticeIsThatOfEachPanesRoot(t *testing.T) {
	drive(t, sceneFile(t, overhead), func(r *rig) {
		r.size = image.Pt(640, 360)
		r.tap(window.KeyL)
		ends := guideEnds(r, r.Loop.Panes[0].List, latticeColor)
		miss := func(x float64) float64 { return math.Abs(x - float64(float32(x))) }
		onX := map[float32]bool{}
		for _, p := range ends {
			if miss(p[0]) < 1e-4 {
				onX[float32(p[0])] = true
			} else if miss(p[2]) >= 1e-4 {
				t.Fatalf("a line passes through %v, which is no float32 on either axis", p)
			}
		}
		for _, x := range []float32{8388607, 8388607.5, 8388608, 8388609, 8388610} {
			if !onX[x] {
				t.Errorf("there is no line at x = %.1f", x)
			}
		}
		if n := len(r.Loop.Panes[1].List.Guides); n != 0 || !strings.Contains(r.State.Labels[1].Text, "too fine") {
			t.Errorf("the steady half has %d corners of lines, and the labels are %v", n, r.State.Labels)
		}
	}, origin.None{}, origin.Grid{})
}

func TestCellBordersAndTheRootAreWhereTheFrameHasThem(t *testing.T) {
	drive(t, sceneFile(t, overhead), func(r *rig) {
		r.takeCamera()
		r.Loop.World.Camera.FOV = 150
		r.tap(window.KeyR, window.KeyB)
		focal := 90 / math.Tan(75*math.Pi/180)
		camera := r.Loop.World.Camera
		root := camera.Rotation.Conjugate().Rotate(mgl64.Vec3{1 << 23, 0, 1 << 23}.Sub(camera.Position))
		want := image.Pt(int(160-focal*root[0]/root[2]), int(90+focal*root[1]/root[2]))
		if l := r.State.Labels[0]; l.Text != "root" || l.At != want {
			t.Errorf("the first label is %v, want the root at %v", l, want)
		}
		onBorder := func(x float64) bool { return math.Abs(math.Remainder(x, 16)) < 1e-3 }
		crossings := 0
		for _, p := range guideEnds(r, r.Loop.Panes[0].List, borderColor) {
			if onBorder(p[0]) && onBorder(p[2]) {
				crossings++
			}
		}
		if crossings < 300 || len(guideEnds(r, r.Loop.Panes[0].List, originColor)) == 0 {
			t.Errorf("%d ends of borders lie on corners of cells, or the origin cell is not marked", crossings)
		}
	}, origin.Grid{Cell: 16})
}

func TestTheMagnifierShowsWhatIsUnderThePointerInBothHalves(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.size = image.Pt(640, 360)
		r.tap(window.KeyM)
		r.frame(window.Input{Cursor: mgl64.Vec2{500, 250}})
		picture, red := r.picture(), 0
		for i, inset := range r.State.Insets {
			if !image.Pt(180+320*i, 250).In(inset.Source) {
				t.Errorf("half %d magnifies %v", i, inset.Source)
			}
			for x := 2; x < inset.Source.Dx()-2; x++ {
				from, to := inset.Source.Min.Add(image.Pt(x, 3)), inset.Rect.Min.Add(image.Pt(x, 3).Mul(zoom))
				if picture.At(from.X, from.Y) != picture.At(to.X+zoom-1, to.Y) {
					t.Fatalf("pixel %v is not shown at %v", from, to)
				}
				red += int(picture.RGBAAt(to.X, to.Y).R) / 255
			}
		}
		if len(r.State.Insets) != 2 || red == 0 {
			t.Errorf("%d insets with %d red pixels", len(r.State.Insets), red)
		}
	}, origin.None{}, origin.Grid{})
}

func TestTheToursMagnifierIgnoresThePointer(t *testing.T) {
	drive(t, sceneFile(t, strings.Replace(yard, "show: [root]", "show: [magnifier]", 1)), func(r *rig) {
		r.size = image.Pt(640, 360)
		r.idle(1) // the pointer acts on the picture last drawn
		r.frame(window.Input{Cursor: mgl64.Vec2{500, 330}})
		r.frame(window.Input{Cursor: mgl64.Vec2{500, 330}, Presses: []window.Press{{Key: window.KeyT}}})
		if got := r.State.Insets; len(got) != 2 || !image.Pt(160, 180).In(got[0].Source) || !image.Pt(480, 180).In(got[1].Source) {
			t.Errorf("the magnifiers are %v, want one on the middle of each half", got)
		}
	})
}

func TestTheGraphsTellTheHalvesApart(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.size = image.Pt(640, 360)
		r.tap(window.KeyG, window.KeyO)
		r.idle(12)
		if left, right := r.State.Views[0].Errors.Worst(), r.State.Views[1].Errors.Worst(); !(left > 5 && right > 0 && right < 0.1) {
			t.Errorf("the errors are %v px and %v px", left, right)
		}
	}, origin.None{}, origin.Grid{})
}

func TestABarePresenterAddsNothing(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		must.OK(t, r.Loop.World.Fly("tour"))
		p := NewPresenter(r.Loop, r.Renderer)
		must.OK(t, p.Shoot(t.Context(), 1))
		got := r.picture()
		must.OK(t, r.Loop.Draw(r.Renderer))
		if len(r.Loop.Panes) != 1 || !bytes.Equal(got.Pix, r.picture().Pix) {
			t.Error("it is not the loop's own picture")
		}
	})
}

func TestARecordingHoldsTheFlightAtThirtyFramesASecond(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		w, p := r.Loop.World, NewPresenter(r.Loop, r.Renderer)
		must.OK(t, w.Fly("walk"))
		began := w.Time()
		var file bytes.Buffer
		must.OK(t, p.Record(&file, 7, func() error { return nil }))
		got, err := gif.DecodeAll(&file)
		must.OK(t, err)
		hundredths := 0
		for _, delay := range got.Delay {
			hundredths += delay
		}
		if len(got.Image) != 7 || hundredths != 23 || must.Differ(w.Time()-began, 0.2, 1e-9) {
			t.Errorf("%d frames last %d hundredths, and show %v s", len(got.Image), hundredths, w.Time()-began)
		}
		if gltest.Differ(got.Image[0], r.picture()) == 0 {
			t.Error("nothing moved")
		}
		if err := p.Record(&file, 7, func() error { return context.Canceled }); !errors.Is(err, context.Canceled) {
			t.Errorf("an interrupted recording gives %v", err)
		}
	})
}

func TestAidsAreReadFromAList(t *testing.T) {
	var aids Aids
	if err := aids.UnmarshalText([]byte("lattice, graph")); err != nil || aids != Lattice|Graph {
		t.Errorf("got %b, %v", aids, err)
	}
	if err := aids.UnmarshalText([]byte("root,grph")); err == nil || !strings.Contains(err.Error(), `"grph"; use any of graph, magnifier`) {
		t.Errorf("a wrong name gives %v", err)
	}
}

func TestTheManualListsExactlyTheBindings(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/viewer.md")
	must.OK(t, err)
	var want, got []string
	bound := map[window.Key]string{}
	for _, g := range controls() {
		for i, b := range g.bindings {
			title := ""
			if i == 0 {
				title = "**" + g.title + "** "
			}
			want = append(want, "| "+title+"| `"+b.name+"` | "+b.does+" |")
			for _, key := range b.keys {
				if other, taken := bound[key]; taken {
					t.Errorf("%q and %q share a key", other, b.name)
				}
				bound[key] = b.name
			}
		}
	}
	_, table, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "| | Key | Does |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	if got = strings.Split(table, "\n"); !slices.Equal(got, want) {
		t.Errorf("the table of keys in docs/viewer.md should be:\n%s", strings.Join(want, "\n"))
	}
}
