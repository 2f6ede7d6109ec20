package points

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene"
	"example.com/farplane/scene/points/internal/cloudfile"
	"example.com/farplane/scene/points/internal/octree"
)

// findPlacement looks for the file's coordinate system. It returns a key that differs for any other
// system or height offset. A system that only the file asks for, and that cannot be used, costs a warning.
func (s *store) findPlacement(file cloudfile.File, opts assets.ReadOptions) (key string, err error) {
	if opts.Projector == nil && opts.CRS == "" {
		return "", nil
	}
	var first []cloudfile.Point
	enough := errors.New("enough")
	info, err := file.Scan(func(points []cloudfile.Point, _ float64) error {
		if first = points; len(points) > 0 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) {
		return "", err
	}
	named := info.WKT
	if named == "" && info.EPSG != 0 {
		if named = fmt.Sprint("EPSG:", info.EPSG); info.Vertical != 0 {
			named += fmt.Sprint("+", info.Vertical)
		}
	}
	asked := opts.CRS != "" && opts.CRS != "auto"
	projection, err := opts.Projection(file.Path, named)
	if err != nil && named != "" && asked {
		s.warnings = append(s.warnings, fmt.Sprintf("its own coordinate system is not used: %v", err))
		projection, err = opts.Projection(file.Path, "")
	}
	switch {
	case err != nil && named != "" && !asked:
		s.warnings = append(s.warnings, fmt.Sprintf("it is not placed on the Earth by its coordinate system: %v", err))
		return "", nil
	case err != nil:
		return "", fmt.Errorf("%s: %w", file.Path, err)
	case projection == nil:
		return "", nil
	}
	s.placement = &octree.Placement{Projection: projection, YUp: opts.Up == assets.YUp}
	s.warnings = append(s.warnings, projection.Notes()...)
	return fmt.Sprintf(" %q %v", projection.Name(), s.placement.Locate(nil, []cloudfile.Point{first[0], first[len(first)-1]})), nil
}

// describeSite fills in where a cloud lies on the Earth.
func (c *Cloud) describeSite(info *Info, site *octree.Site) {
	info.Projection, info.Pose = c.store.placement.Projection, wgs84.Geo{Lat: site.Lat, Lon: site.Lon}.Pose()
	info.Geo = &scene.GeoBounds{
		South: site.Min[1], North: site.Max[1], Lowest: site.Min[2], Highest: site.Max[2],
		West: math.Remainder(site.Lon+site.Min[0], 360), East: math.Remainder(site.Lon+site.Max[0], 360),
	}
}

// placeLayer gives the layer of a cloud on the Earth its bounds there.
func placeLayer(layer *scene.Layer, info *Info) {
	layer.Geographic, layer.Geo, layer.Projection = true, info.Geo, info.Projection
	g, universeFromCloud := info.Geo, hp.Identity().Child(info.Pose)
	for i := range 8 {
		corner, geo := info.Min, wgs84.Geo{Lat: g.South, Lon: g.West, Height: g.Lowest}
		if i&1 != 0 {
			corner[0], geo.Lon = info.Max[0], g.East
		}
		if i&2 != 0 {
			corner[1], geo.Height = info.Max[1], g.Highest
		}
		if i&4 != 0 {
			corner[2], geo.Lat = info.Max[2], g.North
		}
		layer.Hull = append(layer.Hull, geo.Universe())
		include(&layer.Contents, universeFromCloud.Point(corner), i == 0)
	}
}

func include(c *scene.Contents, p mgl64.Vec3, first bool) {
	if first {
		c.Min, c.Max = p, p
	}
	for i, v := range p {
		c.Min[i], c.Max[i] = min(c.Min[i], v), max(c.Max[i], v)
	}
}
