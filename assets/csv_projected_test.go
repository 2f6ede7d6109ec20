package assets

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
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

// statedGrid also tells its units and its datum.
type statedGrid struct{ feetGrid }

func (statedGrid) Vertical() string                      { return "" }
func (statedGrid) Units() (horizontal, vertical float64) { return 1200.0 / 3937, 0.3048 }
func (statedGrid) Heights() heights.Rule                 { return heights.Choose(0, heights.Sea, 0, nil) }

func (g statedGrid) Stating(heights.Reference, float64) HeightProjection       { return g }
func (g statedGrid) Projection(_, _ string, _ ReadOptions) (Projection, error) { return g, nil }

func TestAHeaderCountsForMoreThanTheSystem(t *testing.T) {
	for text, want := range map[string]mgl64.Vec3{
		"x (ft),y (ft),z\n8548,47381,100\n":        {8.548, 47.381, 40.48},
		"x (m),y (km),hMSL (m)\n1200,1.2,100\n":    {3.937, 3.937, 110},
		"x,y,ellipsoidal height\n8548,47381,100\n": {8.548, 47.381, 30.48},
		"x,y,AGL (m)\n8548,47381,100\n":            {8.548, 47.381, 610},
		"x,y\n8548,47381\n":                        {8.548, 47.381, 510},
	} {
		track, err := parseTrack("a.csv", []byte(text), ReadOptions{CRS: "grid", Projector: statedGrid{}, Terrain: slope})
		if err != nil {
			t.Fatal(err)
		}
		f := track.Segments[0][0]
		wantModelPoint(t, text, mgl64.Vec3{f.Lon, f.Lat, f.Height}, want, 1e-9)
	}
}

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
