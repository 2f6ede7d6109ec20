package assets

import (
	"bytes"
	"math"
	"strings"
	"testing"
)

func TestPatternsRepeat(t *testing.T) {
	for _, p := range painters() {
		for i := range 2000 {
			u, v := (float64(i*37%256)+0.5)/256, (float64(i*i%251)+0.5)/256
			want := p.paint(u, v)
			for _, got := range []tint{p.paint(u+1, v), p.paint(u, v-1)} {
				if !(math.Abs(got.r-want.r)+math.Abs(got.b-want.b) < 1e-6) {
					t.Fatalf("%s at %v, %v: %v, but %v a period away", p.name, u, v, want, got)
				}
			}
		}
	}
}

func TestPatternsAreSteadyAndTakeATint(t *testing.T) {
	for _, name := range Patterns() {
		first, err := Pattern(name)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Pattern(strings.ToUpper(name)); !bytes.Equal(first.Image.Pix, again.Image.Pix) {
			t.Errorf("%s differs when it is painted again", name)
		}
		var mean [4]float64
		shades := map[uint8]bool{}
		for i, v := range first.Image.Pix {
			mean[i%4] += float64(v) / (256 * 256)
			shades[v] = true
		}
		dark, light := min(mean[0], mean[1], mean[2]), max(mean[0], mean[1], mean[2])
		if neutral := dark > 170 && light-dark < 35; neutral == (name == "solar" || name == "hazard") || mean[3] != 255 || len(shades) < 30 {
			t.Errorf("%s: mean colour %.0f, with %d shades", name, mean, len(shades))
		}
	}
	if _, err := Pattern("bricks"); err == nil || !strings.Contains(err.Error(), "brick, checker") {
		t.Errorf("got %v, want the list of patterns", err)
	}
}

func BenchmarkPattern(b *testing.B) {
	for _, p := range painters() {
		b.Run(p.name, func(b *testing.B) {
			for b.Loop() {
				p.paint.image()
			}
		})
	}
}
