package scenefile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/farplane/scene/internal/scenetest"
)

// tenfold returns a file that has 10^levels of an object, by aliases.
func tenfold(keys string, levels int) string {
	text := "version: 1\ntemplates: [&a0 {" + keys + "}"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf(", &a%d {children: [%s]}", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	return text + fmt.Sprintf("]\nobjects: [*a%d]\n", levels)
}

// What is allocated stands in for the time taken, which a busy machine would stretch.
func TestFileRefusesHostileCountsBeforeTheWork(t *testing.T) {
	merges := "version: 1\ntemplates: [&m0 {name: a}"
	for i := 1; i < 40; i++ {
		merges += fmt.Sprintf(", &m%d {<<: [*m%d, *m%[2]d]}", i, i-1)
	}
	for name, r := range map[string]refusal{
		"alias bomb":      {tenfold("shape: cube", 12), 2, "once the aliases are written out"},
		"empty objects":   {tenfold("", 6), 2, "groups of keys"},
		"long words":      {tenfold("scale: 1."+strings.Repeat("0", 4000), 5), 2, "once the aliases are written out"},
		"merge bomb":      {merges + "]", 2, "once the aliases are written out"},
		"deep":            {"version: 1\nobjects: " + strings.Repeat("[{children: ", 200) + "[]" + strings.Repeat("}]", 200), 2, "nested more than"},
		"deeper":          {"version: 1\nobjects: " + strings.Repeat("[", 50_000), 2, "nested more than"},
		"many values":     {"version: 1\nobjects: [" + strings.Repeat("0,", 5_000_000) + "]", 2, "more than 5000000 values"},
		"numbers":         {"version: 1\nobjects: [" + strings.Repeat("0,", 100_000) + "]", 2, "must be keys"},
		"repeat squared":  {withObject("shape: cube, repeat: {count: 1e6, repeat: {count: 1e6}}"), 3, "copies made by repeat"},
		"repeat overflow": {withObject("shape: cube" + strings.Repeat(", repeat: {count: 65536", 4) + "}}}}"), 3, "copies made by repeat"},
		"repeat chain":    {withObject("shape: cube, repeat: {count: 1e6" + strings.Repeat(", repeat: {count: 1", 200) + strings.Repeat("}", 201)), 3, "nested 201 deep"},
		"repeat aliased":  {tenfold("shape: cube, repeat: {count: 1e6}", 2), 2, "copies made by repeat"},
		"dense smoke":     {tenfold("smoke: {rate: 10000, life: 10}", 3), 2, "puffs and knots"},
		"many smokes":     {tenfold("smoke: {}", 4), 2, "smokes and trails"},
		"long warm-up":    {strings.Replace(tenfold("motion: {}", 4), "[*a4]", "[{smoke: {life: 20}, motion: {}}, *a4]", 1), 2, "shorten the longest life"},
		"solid copies":    {tenfold("shape: cube, solid: true, repeat: {count: 1e6}", 1), 2, "solid boxes"},
		"doorways":        {"version: 1\nscopes: [{key: a, doorways: [&d {width: 1, height: 1}" + strings.Repeat(", *d", 1000) + "]}]", 2, "doorways"},
		"floors":          {tenfold("navigation: {polygons: [&p [[0,0,0], [1,0,0], [0,0,1]]"+strings.Repeat(", *p", 1000)+"]}", 2), 2, "corners of navigation"},
		"globes":          {tenfold("globe: {radius: 1}", 4), 2, "globes"},
		"zones":           {tenfold("zone: {radius: 1}", 4), 2, "zones"},
		"bodies":          {tenfold("shape: cube, body: {}", 4), 2, "bodies"},
	} {
		t.Run(name, func(t *testing.T) {
			if spent := bytesAllocatedBy(func() { r.check(t) }); spent > 64<<20 {
				t.Errorf("%d MiB were allocated first", spent>>20)
			}
		})
	}
}

func TestFileTakesManyAliasesBelowTheLimits(t *testing.T) {
	objects := 0
	for range scenetest.Parse(t, tenfold("shape: cube", 4)+"camera: {}").Objects() {
		objects++
	}
	if objects != 11_111 {
		t.Errorf("%d objects, want 11,111", objects)
	}
}

func bytesAllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
