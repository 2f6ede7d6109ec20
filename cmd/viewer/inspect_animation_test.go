package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestInspectListsAnimations(t *testing.T) {
	const model = "testdata/v2/arm.gltf"
	if out := callWithin(t, "inspect", model).mustSucceed(t); !regexp.MustCompile(`\nslide +2(\.0+)? s +arm.gltf\n`).MatchString(out) {
		t.Errorf("got\n%s", out)
	}
	if out := callWithin(t, "inspect", model, "--json").mustSucceed(t); strings.Count(out, `{"object":"arm.gltf","name":"slide","duration_s":2}`) != 1 {
		t.Errorf("got\n%s", out)
	}
}
