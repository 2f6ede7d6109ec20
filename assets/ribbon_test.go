package assets

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
)

// checkRibbon holds the nodes to what Mesh.Ribbon asks, and returns their centre line.
func checkRibbon(t *testing.T, nodes []Node) (line []mgl64.Vec3) {
	t.Helper()
	for _, n := range nodes {
		m := n.Mesh
		if m.Mode == Points {
			continue
		}
		if len(m.Positions) < 4 || len(m.Indices) > 3*(len(m.Positions)-2) || int(slices.Max(m.Indices)) != len(m.Positions)-1 || m.Ribbon <= 0 {
			t.Fatalf("a piece has %d vertices and %d indices", len(m.Positions), len(m.Indices))
		}
		for i := 0; i < len(m.Positions); i += 2 {
			p, along := m.Positions[i], m.Normals[i]
			if m.Positions[i+1] != p || m.Normals[i+1] != along.Mul(-1) || !(math.Abs(float64(along.Len())-1) < 1e-6) {
				t.Fatalf("pair %d: %v along %v", i/2, m.Positions[i:i+2], m.Normals[i:i+2])
			}
			line = append(line, n.Pose.Position.Add(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}))
		}
	}
	return line
}

// wantRibbonThrough checks that the line passes each of the points in turn.
func wantRibbonThrough(t *testing.T, line, points []mgl64.Vec3, metres float64) {
	t.Helper()
	for i, p := range points {
		at := slices.IndexFunc(line, func(q mgl64.Vec3) bool { return q.Sub(p).Len() <= metres })
		if at < 0 {
			t.Fatalf("the ribbon misses point %d by over %v m", i, metres)
		}
		line = line[at:]
	}
}

func TestTrackRibbonKeepsHalfAMillimetre(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		degrees float64
		fixes   int
	}{{1e-5, 6000}, {0.01, 2000}, {10, 40}} {
		g := wgs84.Geo{Lat: 10, Lon: 179.99}
		var fixes []Fix
		var points []mgl64.Vec3
		for range c.fixes {
			g = wgs84.Geo{Lat: g.Lat + c.degrees*(r.Float64()-0.5), Lon: math.Remainder(g.Lon+c.degrees*r.Float64(), 360), Height: 100 + 10*r.Float64()}
			fixes, points = append(fixes, Fix{Geo: g}), append(points, g.Universe())
		}
		m := (&Track{Segments: [][]Fix{fixes}}).Model()
		line := checkRibbon(t, m.Nodes)
		wantRibbonThrough(t, line, points, 0.0005)
		if len(m.Nodes) < 2 || m.Triangles != 2*(len(line)-len(m.Nodes)) || !m.Geographic {
			t.Errorf("%d pieces, %d triangles, %d points", len(m.Nodes), m.Triangles, len(line))
		}
		low, high := line[0], line[0]
		for i, p := range line[1:] {
			low, high = widenRibbonBounds(low, high, p)
			if height := wgs84.FromUniverse(p.Add(line[i]).Mul(0.5)).Height; height < 99.9 || height > 110.1 {
				t.Fatalf("between two points the ribbon is at a height of %v m", height)
			}
		}
		if !(low.Sub(m.Min).Len()+high.Sub(m.Max).Len() <= 0.001) {
			t.Errorf("bounds are %v to %v, want %v to %v", m.Min, m.Max, low, high)
		}
		for i := 1; i < len(m.Nodes); i++ {
			before := checkRibbon(t, m.Nodes[i-1:i])
			wantRibbonThrough(t, checkRibbon(t, m.Nodes[i:i+1])[:1], before[len(before)-1:], 0.001)
		}
	}
}

func TestTrackRibbonOddCases(t *testing.T) {
	model := func(rows string) *Model { return mustParseTrack(t, "a.csv", "lat,lon,h\n"+rows).Model() }
	if line := checkRibbon(t, model("1,2,3\n1,2,3\n").Nodes); len(line) != 2 || must.Differ(line[1].Sub(line[0]).Len(), 2, 1e-6) {
		t.Errorf("a track that stands still is drawn as %v, want a dot of 2 m", line)
	}
	if m := model("0,0,0\n0,180,0\n"); must.Differ(m.Max[1], wgs84.Polar, 1) || len(checkRibbon(t, m.Nodes)) == 0 {
		t.Errorf("the way to the antipode reaches %v, want the pole", m.Max)
	}
	if m := model("1,1,0\n1,1,1e15\n"); len(m.Nodes) > 1e5 || len(m.Warnings) != 1 {
		t.Errorf("a vast track has %d pieces and warns %q", len(m.Nodes), m.Warnings)
	}
	if m := (&Track{Segments: [][]Fix{{}, {{Geo: wgs84.Geo{Lat: math.NaN()}}}}}).Model(); len(m.Nodes) != 0 {
		t.Errorf("nothing is drawn as %d pieces", len(m.Nodes))
	}
	for rows, last := range map[string]float64{"0,0,0\n0,0.001,50\n0,0.002,25\n": 0.5, "0,0,0\n0,0.001,2\n0,0.002,1\n": 1} {
		if colors := model(rows).Nodes[0].Mesh.Colors; colors[0] != trackColor(0) || colors[len(colors)-1] != trackColor(last) {
			t.Errorf("%q is coloured %v", rows, colors)
		}
	}
}

func TestShortSegmentsShareMeshesAndStayApart(t *testing.T) {
	var track Track
	for i := range 5000 {
		from := wgs84.Geo{Lat: 47 + float64(i%2), Lon: 8 + float64(i)*1e-5} // two places in turn
		track.Segments = append(track.Segments, []Fix{{Geo: from}, {Geo: wgs84.Geo{Lat: from.Lat + 1e-4, Lon: from.Lon}}})
	}
	m, drawn := track.Model(), 0.0
	for _, n := range m.Nodes {
		for i := 0; i < len(n.Mesh.Indices); i += 6 {
			drawn += float64(n.Mesh.Positions[n.Mesh.Indices[i]].Sub(n.Mesh.Positions[n.Mesh.Indices[i+2]]).Len())
		}
	}
	if len(m.Nodes) > 16 || m.Triangles != 10_000 || !(math.Abs(drawn-track.Length()) < 0.1) {
		t.Errorf("%d pieces with %d triangles draw %v m of %v", len(m.Nodes), m.Triangles, drawn, track.Length())
	}
}

func TestCraftHaveTheirOwnNamesAndColours(t *testing.T) {
	nodes := mustParseTrack(t, "a.csv", "mmsi,lat,lon\na,1,1\nb,1,1.001\na,1.001,1\nb,1.001,1.001\n").Model().Nodes
	if len(nodes) != 2 || nodes[0].Name != "a" || nodes[1].Name != "b" || nodes[0].Mesh.Colors[0] == nodes[1].Mesh.Colors[0] {
		t.Errorf("got %+v", nodes)
	}
}

func TestRibbonOfAnOrbit(t *testing.T) {
	var orbit []mgl64.Vec3
	for i := range 361 {
		sin, cos := math.Sincos(mgl64.DegToRad(float64(i)))
		orbit = append(orbit, mgl64.Vec3{cos, 0, sin}.Mul(30*hp.AU))
	}
	nodes := Ribbon(orbit, 1)
	wantRibbonThrough(t, checkRibbon(t, nodes), orbit, 2*math.Pi*30*hp.AU/1e9)
	if len(nodes) > 128 {
		t.Errorf("%d pieces", len(nodes))
	}
}

func TestRibbonRunsAlongEachLeg(t *testing.T) {
	hairpin := []mgl64.Vec3{{0, 0, 0}, {10, 0, 0}, {10, 0, 0}, {0, 0, 0}, {0, 5, 0}, {1, 10, 0}}
	nodes := Ribbon(hairpin, 1)
	line, normals := checkRibbon(t, nodes), nodes[0].Mesh.Normals
	for i := 1; i < len(line); i++ {
		if leg := line[i].Sub(line[i-1]); leg.Len() > 0 {
			for _, n := range normals[2*i-1 : 2*i+1] {
				if along := leg.Normalize().Dot(mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}); math.Abs(along) < 0.99 {
					t.Errorf("leg %v has the direction %v", leg, n)
				}
			}
		}
	}
	for _, none := range [][]Node{Ribbon(nil, 1), Ribbon(hairpin[1:3], 1), Ribbon(hairpin, 0), Ribbon([]mgl64.Vec3{{}, {math.Inf(1)}}, 1)} {
		if none != nil {
			t.Errorf("got %d pieces, want none", len(none))
		}
	}
}
