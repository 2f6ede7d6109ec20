package obj

import (
	"fmt"
	"strings"
	"testing"
)

func TestCountsAreCheckedBeforeParsing(t *testing.T) {
	const three = "v 0 0 0\rV 1 0 0\r\n  v\t0 1 0\nvn 0 0 1\n# v 1 1 1\n"
	for text, want := range map[string]string{
		three + "f 1 2 3 1 # 2 3\n":        "0 <nil>",
		three + "v 1 1 1\n":                "6 the model passes the limit of 3 vertices",
		three + "vt\nvt\nvt\nvt\n":         "9 the model passes the limit of 3 vertices",
		three + "f 1 2 3\nf 1 2 \\\n3 1\n": "7 the model passes the limit of 2 triangles",
	} {
		if got := fmt.Sprintln(checkCounts([]byte(text), 3, 2)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
