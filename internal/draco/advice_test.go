//go:build !draco || !cgo

package draco

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestAdviceRepeatsTheWayThatTheProgramWasBuilt(t *testing.T) {
	const viewer = "example.com/farplane/cmd/viewer"
	checkout := &debug.BuildInfo{Path: viewer, Main: debug.Module{Version: "v1.2.3+dirty"}}
	for _, c := range []struct {
		tool  string
		build *debug.BuildInfo
		want  string
	}{
		{"make", checkout, `"make build"`},
		{"", checkout, `"go install -tags draco ./cmd/viewer"`},
		{"", &debug.BuildInfo{Path: viewer, Main: debug.Module{Version: "v1.2.3", Sum: "h1:x"}}, `"go install -tags draco ` + viewer + `@v1.2.3"`},
		{"", &debug.BuildInfo{Path: "example.org/game"}, `"-tags draco"`},
		{"", &debug.BuildInfo{Path: viewer, Main: debug.Module{Replace: &debug.Module{}}}, `with cgo and "-tags draco"`},
		{"", nil, `"-tags draco"`},
	} {
		if got := rebuildAdvice(c.tool, c.build); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s in it", got, c.want)
		}
	}
}
