package layers_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// groundFormat has made-up files: elevation that is level over a square from 0° to some width, and posts that stand on the ground.
type groundFormat struct {
	reads, samples map[string]int
	stands         map[string]float64 // where each post has found the ground
}

var errBadBlock = errors.New("a block is damaged")

func (groundFormat) Match(string) bool { return true }

func (groundFormat) MayBeTerrain(path string) bool { return filepath.Ext(path) != ".post" }

func (f groundFormat) Read(_ context.Context, path string, opts assets.ReadOptions) (*scene.Layer, error) {
	f.reads[path]++
	if at, is := map[string]float64{"near.post": 0.5, "far.post": 5, "off.post": 50, "near.either": 0.5}[path]; is {
		rule := opts.HeightRule(heights.Ground)
		f.stands[path] = rule.Zero(at, at)
		return &scene.Layer{Geographic: true, Heights: rule}, nil
	}
	level := map[string]struct{ width, height float64 }{"wide.dem": {10, 100}, "small.dem": {1, 200}, "canopy.dem": {0.8, 30}, "bad.dem": {1, 0}}[path]
	rule := opts.HeightRule(heights.Ellipsoid)
	return &scene.Layer{Geographic: true, Heights: rule, Geo: &wgs84.Bounds{North: level.width, East: level.width}, Terrain: func(_ context.Context, lat, lon float64) (float64, error) {
		if f.samples[path]++; path == "bad.dem" {
			return 0, errBadBlock
		} else if lat > level.width {
			return math.NaN(), nil
		}
		return level.height + rule.Zero(lat, lon), nil
	}}, nil
}

func loadGround(t *testing.T, objects string) (groundFormat, *scene.World, error) {
	f := groundFormat{map[string]int{}, map[string]int{}, map[string]float64{}}
	w, err := scene.Loader{Formats: []scene.Format{f}}.Parse(t.Context(), "a.yaml", []byte("version: 1\nobjects: ["+objects+"]"))
	return f, w, err
}

func TestLayersFindTheGroundWhateverTheirOrder(t *testing.T) {
	for objects, want := range map[string]float64{
		"{model: near.post}, {model: wide.dem}":                                       100,
		"{model: wide.dem}, {model: near.post}, {model: small.dem}":                   200,
		"{model: small.dem, hidden: true}, {model: near.post}, {model: wide.dem}":     200,
		"{model: small.dem}, {model: far.post}, {children: [{model: wide.dem}]}":      100,
		"{model: near.post}, {model: wide.dem, height_offset: 3}":                     103,
		"{model: near.post}, {model: canopy.dem, heights: ground}, {model: wide.dem}": 130,
		"{model: near.either}, {model: wide.dem}":                                     100,
	} {
		f, w, err := loadGround(t, objects)
		must.OK(t, err)
		for _, got := range f.stands {
			if got != want || len(w.Warnings) > 0 || f.reads["wide.dem"] != 1 {
				t.Errorf("%s: the ground is at %v, want %v; the warnings are %q, and the reads %v", objects, got, want, w.Warnings, f.reads)
			}
		}
		if len(f.stands) != 1 {
			t.Errorf("%s: the posts are %v", objects, f.stands)
		}
	}
}

func TestTheOptionToMeasureFromTheGroundLeavesTheGroundAlone(t *testing.T) {
	f := groundFormat{map[string]int{}, map[string]int{}, map[string]float64{}}
	w, err := scene.Loader{Formats: []scene.Format{f}, Options: assets.ReadOptions{Heights: heights.Ground}}.LoadLayers(t.Context(), "near.post", "small.dem", "wide.dem")
	if must.OK(t, err); f.stands["near.post"] != 200 || len(w.Warnings) > 0 {
		t.Errorf("the ground is at %v, and the warnings are %q", f.stands, w.Warnings)
	}
}

func TestTheGroundIsAskedOnlyWhereItIsNeeded(t *testing.T) {
	f, _, err := loadGround(t, "{model: wide.dem}, {model: small.dem}, {model: near.post}")
	if must.OK(t, err); f.samples["small.dem"] != 1 || f.samples["wide.dem"] != 0 {
		t.Errorf("one point took the samples %v", f.samples)
	}
}

func TestGroundThatIsMissingOrDamagedIsReported(t *testing.T) {
	if _, _, err := loadGround(t, "{model: near.post}, {model: bad.dem}, {model: wide.dem}"); !errors.Is(err, errBadBlock) || !strings.Contains(err.Error(), "near.post") {
		t.Errorf("damaged ground gives %v", err)
	}
	for objects, says := range map[string]string{"{model: off.post}": "there is no elevation layer", "{model: off.post}, {model: wide.dem}": "no elevation layer has the ground"} {
		_, w, err := loadGround(t, objects)
		must.OK(t, err)
		if own := w.Layers()[0].Warnings; len(own) != 1 || !strings.Contains(own[0], says) || len(w.Warnings) != 1 || w.Warnings[0] != "off.post: "+own[0] {
			t.Errorf("%s warns %q and %q", objects, own, w.Warnings)
		}
	}
}

// keyFormat reads any .dem as wide.dem, and notes the key of the ground under a post.
type keyFormat struct {
	groundFormat
	key *string
}

func (f keyFormat) Read(ctx context.Context, path string, opts assets.ReadOptions) (*scene.Layer, error) {
	if filepath.Ext(path) == ".dem" {
		return f.groundFormat.Read(ctx, "wide.dem", opts)
	}
	*f.key = opts.TerrainKey
	return f.groundFormat.Read(ctx, "near.post", opts)
}

func TestTheGroundHasAKeyThatChangesWithIt(t *testing.T) {
	dem := filepath.Join(t.TempDir(), "a.dem")
	keyOver := func(objects string) (key string) {
		f := keyFormat{groundFormat{map[string]int{}, map[string]int{}, map[string]float64{}}, &key}
		_, err := scene.Loader{Formats: []scene.Format{f}}.Parse(t.Context(), "a.yaml", []byte("version: 1\nobjects: [{model: a.post}, {model: '"+dem+"'"+objects+"}]"))
		must.OK(t, err)
		return key
	}
	must.OK(t, os.WriteFile(dem, []byte("1"), 0o600))
	first := keyOver("")
	if first == "" || keyOver("") != first || keyOver(", height_offset: 1") == first {
		t.Errorf("the key %q must stay the same until a setting changes", first)
	}
	if key := keyOver("}, {model: no-file.dem"); key != "" {
		t.Errorf("ground that is not in a file has the key %q", key)
	}
	if must.OK(t, os.WriteFile(dem, []byte("12"), 0o600)); keyOver("") == first {
		t.Error("the file has changed, and the key has not")
	}
}
