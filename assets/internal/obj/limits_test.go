package obj

import (
	"fmt"
	"strings"
	"testing"

	"example.com/farplane/assets/internal/draft"
)

func TestCountsAreTheSameWhereverTheChunksEnd(t *testing.T) {
	const three = "v 0 0 0\rV 1 0 0\r\n  v\t0 1 0\nvn 0 0 1\n# v 1 1 1\n"
	for text, want := range map[string]string{
		three + "f 1 2 3 1 # 2 3\n":            "<nil>",
		three + "f  1\t2 3   1 \n":             "<nil>",
		three + "v 1 1 1":                      "a:6: the model passes the limit of 3 vertices",
		three + "vt\nvt\nvt\nvt\n":             "a:9: the model passes the limit of 3 vertices",
		three + "f 1 2 3\r\nf 1 2 \\\r\n3 1\n": "a:7: the model passes the limit of 2 triangles",
	} {
		for size := 1; size <= len(text)+1; size++ {
			c := counter{maxVertices: 3, maxTriangles: 2}
			if got := fmt.Sprint(c.check(&draft.Job{Path: "a"}, strings.NewReader(text), size)); !strings.HasPrefix(got, want) {
				t.Errorf("%q in chunks of %d: got %s, want %s", text, size, got, want)
			}
		}
	}
}
