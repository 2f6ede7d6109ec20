package main

import (
	"strings"
	"testing"
)

func TestOnlyTheFloatingOriginArrives(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	// Plain float32 has steps of 4 m out there, so its player never leaves the spot.
	const want = `none: after a walk of 2250 m and 0 shifts, the post is 2252 m ahead
grid: after a walk of 2250 m and 3 shifts, the post is 3.25 m ahead
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
