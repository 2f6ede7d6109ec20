package viewer

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/farplane/assets"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
)

func TestASourceSurvivesASave(t *testing.T) {
	const released = `{"Scene":"/site/survey.obj","Up":2,"Start":{"Site":"gate","Distance":null,"Flight":""}}`
	want := Source{Scene: "/site/survey.obj", Options: assets.ReadOptions{Up: assets.ZUp}, Start: loop.Start{Site: "gate"}}
	var got Source
	must.OK(t, json.Unmarshal([]byte(released), &got))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("from the first release's notes (-want +got):\n%s", diff)
	}

	want.More, want.Options.CRS, want.Options.HeightOffset = []string{"/site/roads.geojson"}, "EPSG:32632", 47
	data, err := json.Marshal(want)
	must.OK(t, err, json.Unmarshal(data, &got))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("from %s (-want +got):\n%s", data, diff)
	}
}
