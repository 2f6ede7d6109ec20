package assets

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

const (
	trackWidth = 2
	// A straight leg of this many metres sags 8 cm below the curve of the Earth.
	trackLongestChord = 2000
	// Past this many metres of track, pieces grow in size and not in number.
	trackExactLength = 500e6
	// A track with less than this many metres of relief is coloured by progress.
	trackLeastRelief = 5
)

// Model returns the track as a ribbon 2 m wide, in universe axes. Its colour runs
// from blue to pink with height, or from start to end if the track is level. Fixes
// over 2 km apart are joined along the curve of the Earth, not through it, and a
// segment that never moves is a dot. Fixes that [ReadTrack] would refuse are left out.
//
// float32 moves the ribbon by less than half a millimetre, up to a length of
// 500,000 km. Past that the error grows in proportion, and a warning says so.
func (t *Track) Model() *Model {
	d := trackDrawer{model: &Model{Geographic: true, Warnings: slices.Clone(t.Warnings)}}
	d.survey(t)
	coarseness := max(1, d.length/trackExactLength)
	d.chord = trackLongestChord * coarseness
	d.ribbon = ribbonBuilder{width: trackWidth, reach: ribbonReach * coarseness, colored: true}
	if coarseness > 1 {
		d.model.Warnings = append(d.model.Warnings,
			fmt.Sprintf("the track is over 500,000 km long, so its ribbon is only placed to within %.2g m", hp.Step32(d.ribbon.reach)))
	}
	for _, segment := range t.Segments {
		d.segment(segment)
	}
	m := d.model
	m.Nodes = d.ribbon.nodes
	for i := range m.Nodes {
		m.Nodes[i].Name = fmt.Sprintf("%s %d", t.Name, i+1)
		m.Triangles += len(m.Nodes[i].Mesh.Indices) / 3
	}
	if len(m.Nodes) == 1 {
		m.Nodes[0].Name = t.Name
	}
	return m
}

type trackDrawer struct {
	model                   *Model
	ribbon                  ribbonBuilder
	lowest, highest, length float64 // of the whole track
	chord, travelled        float64
	bounded                 bool
}

// drawableFixes calls visit for each sound fix, with the one before it: itself, for the first.
func drawableFixes(segment []Fix, visit func(from, to wgs84.Geo, a, b mgl64.Vec3)) {
	var from wgs84.Geo
	var a mgl64.Vec3
	started := false
	for i := range segment {
		to := segment[i].Geo
		if to.Check() != nil || !soundTrackHeight(to.Height) {
			continue
		}
		b := to.Universe()
		if !started {
			from, a, started = to, b, true
		}
		visit(from, to, a, b)
		from, a = to, b
	}
}

func (d *trackDrawer) survey(t *Track) {
	d.lowest, d.highest = math.Inf(1), math.Inf(-1)
	for _, segment := range t.Segments {
		drawableFixes(segment, func(_, to wgs84.Geo, a, b mgl64.Vec3) {
			d.lowest, d.highest = min(d.lowest, to.Height), max(d.highest, to.Height)
			d.length += b.Sub(a).Len()
		})
	}
}

func (d *trackDrawer) segment(fixes []Fix) {
	var last wgs84.Geo
	drawableFixes(fixes, func(from, to wgs84.Geo, a, b mgl64.Vec3) {
		length := b.Sub(a).Len()
		if length > d.chord {
			d.arc(from, to, length)
		}
		d.travelled += length
		d.lineTo(b, to.Height, d.travelled)
		last = to
	})
	if d.ribbon.started && len(d.ribbon.piece) == 0 {
		east, _, _ := last.ENU()
		d.ribbon.endLine()
		d.lineTo(last.Universe().Sub(east.Mul(trackWidth/2)), last.Height, d.travelled)
		d.lineTo(last.Universe().Add(east.Mul(trackWidth/2)), last.Height, d.travelled)
	}
	d.ribbon.endLine()
}

// arc adds the points between two fixes, turning "up" evenly from one to the other.
func (d *trackDrawer) arc(from, to wgs84.Geo, length float64) {
	_, north, up := from.ENU()
	_, _, endUp := to.ENU()
	ahead := endUp.Sub(up.Mul(up.Dot(endUp)))
	angle := math.Atan2(ahead.Len(), up.Dot(endUp))
	if ahead.Len() < 1e-12 { // straight up, or to the antipode
		ahead = north
	}
	ahead = ahead.Normalize()
	steps := math.Ceil(length / d.chord)
	for i := 1.0; i < steps; i++ {
		sin, cos := math.Sincos(angle * i / steps)
		n := up.Mul(cos).Add(ahead.Mul(sin))
		g := wgs84.Geo{
			Lat:    mgl64.RadToDeg(math.Atan2(n[1], math.Hypot(n[0], n[2]))),
			Lon:    mgl64.RadToDeg(math.Atan2(-n[2], n[0])),
			Height: from.Height + (to.Height-from.Height)*i/steps,
		}
		d.lineTo(g.Universe(), g.Height, d.travelled+length*i/steps)
	}
}

func (d *trackDrawer) lineTo(p mgl64.Vec3, height, travelled float64) {
	if !d.bounded {
		d.model.Min, d.model.Max, d.bounded = p, p, true
	}
	d.model.Min, d.model.Max = widenRibbonBounds(d.model.Min, d.model.Max, p)
	along := travelled / max(d.length, 1e-9)
	if relief := d.highest - d.lowest; relief >= trackLeastRelief {
		along = (height - d.lowest) / relief
	}
	d.ribbon.lineTo(ribbonPoint{position: p, color: trackColor(along)})
}

// trackColor is a ramp for t from 0 to 1, bright enough to stand out on land, sea and space.
func trackColor(t float64) color.NRGBA {
	stops := [...]color.NRGBA{{40, 150, 255, 255}, {40, 225, 200, 255}, {255, 230, 70, 255}, {255, 140, 50, 255}, {255, 55, 125, 255}}
	t = clampUnit(t) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return blendRibbonColors(stops[i], stops[i+1], t-float64(i))
}
