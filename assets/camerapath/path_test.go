package camerapath

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func parse(t *testing.T, text string, axes Axes) *Path {
	t.Helper()
	p, err := Parse("p.csv", []byte(text), axes)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each row has a camera 1 m right of the origin, 2 m up and 3 m ahead. The quaternions are
// what each engine gives for a quarter turn to the right, of the nose upward, and of the right wing downward.
func TestEveryEnginesAxesGiveTheSameCamera(t *testing.T) {
	const h = math.Sqrt2 / 2
	for axes, engine := range map[Axes]struct {
		position string
		turns    [3]mgl64.Vec3
	}{
		Godot:  {"1,2,-3", [3]mgl64.Vec3{{0, -h, 0}, {h, 0, 0}, {0, 0, -h}}},
		Unity:  {"1,2,3", [3]mgl64.Vec3{{0, h, 0}, {-h, 0, 0}, {0, 0, -h}}},
		Unreal: {"300,100,200", [3]mgl64.Vec3{{0, 0, h}, {0, -h, 0}, {-h, 0, 0}}},
	} {
		text := ""
		for i, q := range engine.turns {
			text += fmt.Sprintf("%d,%s,%v,%v,%v,%v\n", i, engine.position, q[0], q[1], q[2], h)
		}
		for i, s := range parse(t, text, axes).Samples {
			ahead, up := s.Rotation.Rotate(mgl64.Vec3{0, 0, -1}), s.Rotation.Rotate(mgl64.Vec3{0, 1, 0})
			want := [3][2]mgl64.Vec3{{{1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}}, {{0, 0, -1}, {1, 0, 0}}}[i]
			if s.Position != (mgl64.Vec3{1, 2, -3}) || !(ahead.Sub(want[0]).Len()+up.Sub(want[1]).Len() < 1e-12) {
				t.Errorf("axes %d, row %d: at %v, looking along %v with %v up", axes, i, s.Position, ahead, up)
			}
		}
	}
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	want := []Sample{{Time: 0.5, Position: mgl64.Vec3{1, 2, 3.25}}, {Time: 2, Position: mgl64.Vec3{-4, 5, 6}}}
	for _, text := range []string{
		"time,x,y,z\n0.5,1,2,3.25\n2,-4,5,6",
		"0.5,1,2,3.25\r2,-4,5,6\r",
		"\ufeffTime; X; Y; Z\r\n0,5; 1; 2; 3,25\r\n;;;\r\n2; -4; 5; 6\r\n",
		"Godot Engine v4.3\n\nframe\tz\ty\tx\ttime\n1\t3.25\t2\t1\t0.5\n# a pause\n2\t6\t5\t-4\t2\n",
		"time\tx\ty\tz\n0.5\t1\t2\t3.25\n2\t−4\t5\t6\n",
		"# time,x,y,z,\n\"0.5\",1,2,3.25,\n2,-4,5,6e0,\n",
	} {
		if got := parse(t, text, Godot); !reflect.DeepEqual(got.Samples, want) || got.Warnings != nil {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestUnitsInTheHeaderCountForMoreThanTheEngines(t *testing.T) {
	want := []Sample{{Time: 0.5, Position: mgl64.Vec3{1, 2, -3}}, {Time: 2, Position: mgl64.Vec3{1, 2, -4}}}
	for text, warning := range map[string]string{
		"time (ms),x (m),y (cm),z\n500,3,100,200\n2000,4,100,200\n":       "",
		"t pos_x pos_y pos_z\nms m m km\n500 3 1 0.002\n2000 4 1 0.002\n": "",
		"time,x,y,z\n0.5,300,100,200\nz,y,x,time\n200,100,400,2\n":        "",
		"time,x,y,z\n0.5,300,100,200\n2,400,100,200\nTotal,700,200,400\n": "is taken as a summary",
		"time,x,y,z,yaw\n0.5,300,100,200,90\n2,400,100,200,90\n":          `the column "yaw" is not read`,
	} {
		got := parse(t, text, Unreal)
		if said := strings.Join(got.Warnings, ""); !reflect.DeepEqual(got.Samples, want) || !strings.Contains(said, warning) || (said == "") != (warning == "") {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestBadRowsAreLeftOutOrRefused(t *testing.T) {
	p := parse(t, "time,x,y,z\n0,0,0,0\n1,NaN,0,0\n2,2,0,0\n3,3,0,0\n4,4", Godot)
	if len(p.Samples) != 3 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], `p.csv:3: "NaN"`) || !strings.HasSuffix(p.Warnings[0], ": 2") {
		t.Errorf("got %+v", p)
	}
	for text, want := range map[string]string{
		"":                                         "no columns named time",
		"lat,lon,alt\n1,2,3\n":                     "no columns named time",
		"time,x,y,z\n1,2,3,4\n":                    "two different times",
		"time (frames),x,y,z\n":                    `the unit of the column "time (frames)"`,
		"time,x,y,z,X\n":                           "two columns are named",
		"frame,a,b,c\n1,2,3,4\n":                   `the header "frame,a,b,c" is not known`,
		"time,x,y,z,qx\n":                          "give all four",
		"time,x,y,z\n2,0,0,0\n1,0,0,0\n":           "p.csv:3: the time goes back",
		"time,x,y,z\n0,5,1,5,2,3\n1,5,1,5,2,3":     "p.csv:2: the row has 6 cells",
		"time,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,90,0,0": "a length of 90",
		"time,x,y,z\n0,\"1,408\",0,0\n":            "decimals or thousands",
		"time,x,y,z\n0,1e30,0,0\n":                 "within 1e+21",
	} {
		if _, err := Parse("p.csv", []byte(text), Godot); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestARoundedRotationIsNormalized(t *testing.T) {
	got := parse(t, "0,0,0,0,0,0.63,0,0.84\n1,0,0,0,0,0,0,1\n", Godot).Samples[0].Rotation
	if want := (mgl64.Quat{W: 0.8, V: mgl64.Vec3{0, 0.6, 0}}); !(got.Sub(want).Len() < 1e-15) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.csv")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 256<<20+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, Godot); err == nil || !strings.Contains(err.Error(), "at most 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAJumpIsATeleportAndARepeatedTimeIsNot(t *testing.T) {
	p := parse(t, "0,0,0,0\n0.1,1,0,0\n0.1,1.5,0,0\n0.2,2,0,0\n0.3,5000,0,0\n0.4,5001,0,0\n", Godot)
	if len(p.Warnings) != 1 || p.Length() != 3 {
		t.Errorf("%v m long, with warnings %q", p.Length(), p.Warnings)
	}
	for seconds, want := range map[float64]float64{-1: 0, 0.05: 0.5, 0.15: 1.5, 0.29: 2, 0.3: 5000, 0.35: 5000.5, 9: 5001} {
		if s, _ := p.At(seconds); !(math.Abs(s.Position[0]-want) < 1e-9) {
			t.Errorf("at %v s: %v, want %v", seconds, s.Position[0], want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	turned := mgl64.Quat{W: 0.5, V: mgl64.Vec3{0.5, -0.5, 0.5}}
	p := &Path{Samples: []Sample{
		{0, mgl64.Vec3{5e7 + 1e-8, 1.0 / 3, 0}, turned}, {1, mgl64.Vec3{5e7, 1, 0}, turned}, {1, mgl64.Vec3{7, 0, 0}, turned}, {2, mgl64.Vec3{8, 0, 0}, turned},
	}}
	var b bytes.Buffer
	if err := p.Write(&b); err != nil {
		t.Fatal(err)
	}
	if back := parse(t, b.String(), Godot); !reflect.DeepEqual(back, p) {
		t.Errorf("got %+v from\n%s", back, &b)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("time,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1\n0.1,99,0,0,0,1,0,0\n0.1,3,0,0,0,1,0,0\n"))
	f.Add([]byte("0,5;1;2;3\n1;1;2;4\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse("p.csv", data, Unreal)
		if err != nil {
			return
		}
		if s, _ := p.At(p.Duration() / 3); !(p.Duration() > 0) || math.IsNaN(s.Position.Len()+s.Rotation.Len()) {
			t.Errorf("%v s long, with %+v", p.Duration(), s)
		}
	})
}
