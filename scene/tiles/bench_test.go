package tiles_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene"
)

// The time for each tile should be the same at every size.
func BenchmarkOpenWithAllTilesInView(b *testing.B) {
	for _, side := range []int{70, 224} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			leaves := make([]string, side*side)
			for i := range leaves {
				leaves[i] = fmt.Sprintf(`{%s,"geometricError":0,"content":{"uri":"a.glb"},"transform":[1,0,0,0,0,1,0,0,0,0,1,0,%d,%d,0,1]}`,
					tiletest.Box(0, 0, 1), 2*(i%side)-side, 2*(i/side)-side)
			}
			path := tiletest.Files{
				"tileset.json": tiletest.Tileset(tiletest.Box(0, 0, float64(side+1)) + `,"geometricError":1e9,"refine":"ADD","children":[` + strings.Join(leaves, ",") + `]`),
				"a.glb":        tiletest.Square{}.GLB(),
			}.Write(b)
			for b.Loop() {
				w, err := loader.Load(b.Context(), path)
				must.OK(b, err)
				view, err := scene.NewView(w, nil)
				must.OK(b, err)
				_, err = view.Update(320, 200)
				must.OK(b, err)
				if loaded := w.StreamStats().Tiles; loaded != len(leaves) {
					b.Fatalf("%d of %d tiles were loaded", loaded, len(leaves))
				}
				must.OK(b, w.Close())
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(leaves)), "µs/tile")
		})
	}
}
