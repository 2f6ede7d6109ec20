package assets

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// feetGrid has 1,000 units to a degree, and heights in feet above a datum that is 10 m up.
type feetGrid struct{}

func (feetGrid) Name() string           { return "grid" }
func (feetGrid) Notes() []string        { return []string{"a note"} }
func (feetGrid) FromWGS84([]mgl64.Vec3) {}
func (feetGrid) ToWGS84(points []mgl64.Vec3) {
	for i, p := range points {
		if points[i] = (mgl64.Vec3{p[0] / 1000, p[1] / 1000, 10 + p[2]*0.3048}); p[0] > 1e6 {
			points[i][0] = math.NaN()
		}
	}
}
func (feetGrid) Projection(_, _ string, _ ReadOptions) (Projection, error) { return feetGrid{}, nil }

func TestATableOfEastingsAndNorthingsIsPlacedByItsSystem(t *testing.T) {
	for text, warning := range map[string]string{
		"time,Northing (ft),Easting (ft),elevation (m)\n,47500,-8250,1514\n,0,0,0\n,-47510,8260,371\n": "line 3: 1 record with no position",
		"N,E,h (m)\n47500,-8250,1514\n0,0,0\n-47510,8260,371\n":                                        "no position",
		"x;y;z\n-8250;47500;4967,191601049869\n8260;-47510;1217,1916010498688\n9e9;1;1\n":              `9e9, 1 lies outside the system "grid"`,
	} {
		track, err := parseTrack("a.csv", []byte(text), ReadOptions{CRS: "grid", Projector: feetGrid{}})
		if err != nil || track.Projection == nil {
			t.Fatal(err)
		}
		wantWalk(t, track, warning)
		wantTrackWarning(t, track, "a note")
		if _, err := parseTrack("a.csv", []byte(text), ReadOptions{}); err == nil || !strings.Contains(err.Error(), "--crs") {
			t.Errorf("with no system: %v", err)
		}
	}
}
