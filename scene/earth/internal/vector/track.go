package vector

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// placeTracks makes one track of those of a set, with a craft for each placemark.
func (p *placer) placeTracks(set *feature.Set, sys *system) (err error) {
	if len(set.Tracks) == 0 {
		return nil
	}
	// A track has one rule. The heights of those that state another are turned into its terms.
	stated := heights.Absent
	for i := range set.Tracks {
		stated = min(stated, p.stated(&set.Tracks[i].Shape))
	}
	rule, name, segment := p.opts.HeightRule(stated), "", int32(0)
	var records []assets.TrackRecord
	for i := range set.Tracks {
		t := &set.Tracks[i]
		if !t.Joined {
			segment++
		}
		own, path := p.opts.HeightRule(p.stated(&t.Shape)), slices.Clone(t.Paths[0])
		sys.toLonLat(path)
		for k, at := range path {
			if own.Stated != stated && onEarth(path[k:k+1]) {
				if own.Stated == heights.Absent {
					at[2] = 0
				}
				at[2] += own.Zero(at[1], at[0]) - rule.Zero(at[1], at[0])
			}
			records = append(records, assets.TrackRecord{Geo: wgs84.Geo{Lon: at[0], Lat: at[1], Height: at[2]}, Time: t.Times[k], Craft: t.Name, Segment: segment, Line: int(t.Place)})
		}
		if name = t.Name; t.Extrude && own.Stated != heights.Absent {
			t.Name = ""
			set.Shapes = append(set.Shapes, t.Shape)
		}
	}
	if slices.ContainsFunc(records, func(r assets.TrackRecord) bool { return r.Craft != name }) || name == "" {
		name = strings.TrimSuffix(filepath.Base(p.path), filepath.Ext(p.path))
	}
	opts := p.opts
	opts.Progress = nil
	if p.Track, err = assets.NewTrack(p.path, name, records, stated, opts); err != nil {
		return err
	}
	p.report(p.Track.Heights, sys.Stating(stated, 0))
	p.includeTrack()
	return nil
}

// includeTrack counts the track in the bounds, and gives each craft its name.
func (p *placer) includeTrack() {
	for i, segment := range p.Track.Segments {
		path := make([]mgl64.Vec3, len(segment))
		for k, fix := range segment {
			path[k] = mgl64.Vec3{math.Remainder(fix.Lon, 360), fix.Lat, fix.Height}
			p.solids.absolute.include(fix.Height)
		}
		unwrap(path)
		p.include(path)
		if craft := p.Track.Craft; i < len(craft) && (i == 0 || craft[i] != craft[i-1]) {
			p.addLabel(craft[i], path[len(path)/2], false)
		}
	}
}
