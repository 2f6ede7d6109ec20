package render

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHalveIsTheMeanOfFour(t *testing.T) {
	// For each side, the pairs of pixels that are averaged.
	pairs := map[int][][2]int{1: {{0, 0}}, 2: {{0, 1}}, 3: {{0, 1}}, 4: {{0, 1}, {2, 3}}, 5: {{0, 1}, {3, 4}}}
	for width, columns := range pairs {
		for height, rows := range pairs {
			pix := make([]byte, 4*width*height)
			_, _ = rand.NewChaCha8([32]byte{}).Read(pix)
			var want []byte
			for _, y := range rows {
				for _, x := range columns {
					for c := range 4 {
						at := func(x, y int) int { return int(pix[4*(y*width+x)+c]) }
						want = append(want, byte((at(x[0], y[0])+at(x[1], y[0])+at(x[0], y[1])+at(x[1], y[1])+2)/4))
					}
				}
			}
			if halve(pix, image.Pt(len(columns), len(rows)), pix, 4*width, image.Pt(width, height)); !slices.Equal(pix[:len(want)], want) {
				t.Errorf("%dx%d: got %v, want %v", width, height, pix[:len(want)], want)
			}
		}
	}
}
