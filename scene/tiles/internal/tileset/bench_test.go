package tileset

import (
	"testing"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/tiletest"
)

func BenchmarkParse(b *testing.B) {
	text := tiletest.Quadtree(7, 16_000, "")["tileset.json"]
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse(b.Context(), text, fetch.Resource{}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
