package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/render"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func TestLeapfrogIsSteadyWithFewerRebases(t *testing.T) {
	var out strings.Builder
	gltest.Do(t, func() {
		if err := run(&out, render.Options{ProcAddress: gltest.ProcAddress}); err != nil {
			t.Fatal(err)
		}
	})
	var none, distance, own struct {
		name      string
		px, worst float64
		rebases   int
	}
	_, err := fmt.Sscanf(out.String(), strings.Repeat("%s error %f px, at worst %f px, %d rebases\n", 3),
		&none.name, &none.px, &none.worst, &none.rebases, &distance.name, &distance.px, &distance.worst, &distance.rebases, &own.name, &own.px, &own.worst, &own.rebases)
	if err != nil {
		t.Fatalf("%v in\n%s", err, &out)
	}
	// In 10 km: one rebase every 517 m, against one at 517 m and then every 950 m or a frame more.
	if !(none.px > 10) || !math.IsInf(none.worst, 1) || !(own.px > 0 && own.px <= own.worst && own.worst < 0.1) || distance.rebases != 19 || own.rebases != 10 {
		t.Errorf("got\n%s", &out)
	}
}
