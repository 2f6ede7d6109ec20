package assets

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
)

// earthFixed is the coordinate system of an Earth-fixed model whose heights a rule moves.
type earthFixed struct{ rule heights.Rule }

func (earthFixed) Name() string { return "Earth-fixed WGS84" }

func (earthFixed) Notes() []string { return nil }

func (e earthFixed) ToWGS84(points []mgl64.Vec3) {
	for i, p := range points {
		g := wgs84.FromECEF(p)
		points[i] = mgl64.Vec3{g.Lon, g.Lat, g.Height + e.rule.Zero(g.Lat, g.Lon)}
	}
}

func (e earthFixed) FromWGS84(points []mgl64.Vec3) {
	for i, p := range points {
		points[i] = wgs84.Geo{Lon: p[0], Lat: p[1], Height: p[2] - e.rule.Zero(p[1], p[0])}.ECEF()
	}
}
