package assets

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp/egm96"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/textfile"
)

const maxGPXDepth = 256

// gpxRole is what an element means, given those around it.
type gpxRole uint8

const (
	gpxDocument gpxRole = iota
	gpxIgnored
	gpxRoot
	gpxMetadata
	gpxPath // a track, one of its segments, or a route
	gpxWaypoint
	gpxPoint
	// Those that hold text.
	gpxName
	gpxWaypointName
	gpxElevation
	gpxGeoidHeight
	gpxTime
)

func (r gpxRole) isPoint() bool { return r == gpxPoint || r == gpxWaypoint }

func (r gpxRole) child(name string) gpxRole {
	switch name = strings.ToLower(name); {
	case name == "gpx":
		return gpxRoot
	case r == gpxIgnored:
	case r == gpxRoot && name == "metadata":
		return gpxMetadata
	case name == "wpt":
		return gpxWaypoint
	case name == "trk" || name == "trkseg" || name == "rte":
		return gpxPath
	case name == "trkpt" || name == "rtept":
		return gpxPoint
	case (r == gpxRoot || r == gpxMetadata || r == gpxPath) && name == "name":
		return gpxName
	case r == gpxWaypoint && name == "name":
		return gpxWaypointName
	case r.isPoint() && name == "ele":
		return gpxElevation
	case r.isPoint() && name == "geoidheight":
		return gpxGeoidHeight
	case r.isPoint() && name == "time":
		return gpxTime
	}
	return gpxIgnored
}

type gpxElement struct {
	name string
	role gpxRole
	line int
}

// gpxRecord is a point as it is written.
type gpxRecord struct {
	lat, lon            float64
	fault               error
	name, height, stamp string
	geoid               string
	noFix               bool
}

type gpxReader struct {
	*trackBuilder
	source         []byte
	decoded        bool // source is known to be UTF-8
	unknownCharset string

	open  []gpxElement
	text  []byte // of the innermost element
	point gpxRecord
}

func (r *gpxReader) newDecoder(from int) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(r.source[from:]))
	d.Strict, d.Entity = false, xml.HTMLEntity // names often hold a bare "&"
	d.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		if r.decoded || strings.HasPrefix(strings.ToLower(label), "utf") { // a declaration that can be read is past UTF-16
			return rest, nil
		}
		decoded, err := charset.NewReaderLabel(label, rest)
		if err != nil {
			r.unknownCharset = label
			return nil, err
		}
		at := from + int(d.InputOffset())
		whole := bytes.NewBuffer(r.source[:at:at]) // offsets count decoded bytes from here on
		_, err = whole.ReadFrom(decoded)
		r.source, r.decoded = whole.Bytes(), true
		return bytes.NewReader(r.source[at:]), err
	}
	return d
}

// readGPX goes on after broken XML, from the next tag.
func readGPX(file *io.SectionReader, b *trackBuilder) error {
	if err := b.countGPXPoints(file); err != nil {
		return err
	}
	text := bytes.NewBuffer(make([]byte, 0, file.Size()+bytes.MinRead))
	if _, err := text.ReadFrom(textfile.NewReader(rewound(file))); err != nil {
		return fmt.Errorf("%s: %w", b.path, err)
	}
	r := gpxReader{trackBuilder: b, source: textfile.EndLinesInLF(textfile.Unpad(text.Bytes())), open: []gpxElement{{}}}
	b.clock.utc = true
	decoder, base, baseLine := r.newDecoder(0), 0, 0
	for {
		line, _ := decoder.InputPos()
		start := base + int(decoder.InputOffset())
		token, broken := decoder.RawToken()
		end := base + int(decoder.InputOffset())
		line += baseLine
		var err error
		switch t := token.(type) {
		case xml.StartElement:
			err = r.start(t, line)
		case xml.EndElement:
			err = cmp.Or(r.end(t.Name.Local), r.reach(int64(end), int64(len(r.source))))
		case xml.CharData:
			if r.inner().role >= gpxName {
				r.text = append(r.text, t...)
			}
		}
		if err != nil {
			return err
		}
		if broken != nil {
			next, err := r.resume(start, end, line, broken)
			if next < 0 {
				return err
			}
			base, baseLine = next, line-1+bytes.Count(r.source[start:next], []byte{'\n'})
			decoder = r.newDecoder(base)
		}
	}
}

// resume returns where to go on after a broken token, or -1 and what is wrong, if anything, with the file as a whole.
func (r *gpxReader) resume(start, end, line int, broken error) (int, error) {
	if r.unknownCharset != "" {
		return -1, r.errorf(line, "the encoding %s is not known; save the file as UTF-8", textfile.Quote(r.unknownCharset))
	}
	if !r.decoded && len(r.open) > 1 && !utf8.Valid(r.source[start:end]) { // most likely in a name, which should not cost its point
		rest := r.source[start:]
		if r.opts.Rule != nil { // a save of version 1
			rest = input.AsVersion1(rest)
		} else {
			r.warn(line, "letters are lost here, since the text is "+textfile.ErrEncoding.Error())
		}
		r.source, r.decoded = append(r.source[:start:start], bytes.ToValidUTF8(rest, []byte("\uFFFD"))...), true
		return start, nil
	}
	from := min(max(start+1, end-1), len(r.source))
	next := bytes.IndexByte(r.source[from:], '<')
	if next < 0 || len(r.open) == 1 && len(r.fixes)+len(r.waypoints) == 0 {
		return -1, r.atEnd(line, broken)
	}
	r.abandon(line, brokenXML(broken))
	return from + next, nil
}

func (r *gpxReader) inner() gpxElement { return r.open[len(r.open)-1] }

func brokenXML(err error) error {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	return fmt.Errorf("broken XML, %s; mend that line or export the file again", textfile.Quote(cause))
}

// atEnd says what is wrong, if anything, now that there are no more tags.
func (r *gpxReader) atEnd(line int, err error) error {
	cutOff := len(r.open) > 1
	switch {
	case len(r.fixes)+len(r.waypoints) > 0 && cutOff:
		r.warn(line, "the file is cut off inside the element %s; the whole points before that are kept", r.inner().name)
	case len(r.fixes)+len(r.waypoints) > 0:
	case cutOff:
		return cmp.Or(r.refusal(), r.errorf(line, "the file is cut off inside the element %s, before its first point; copy or export it again", textfile.Quote(r.inner().name)))
	case !errors.Is(err, io.EOF):
		return r.errorf(line, "%w", brokenXML(err))
	default:
		return cmp.Or(r.refusal(), r.errorf(line, "the file has no <trkpt>, <rtept> or <wpt>; export a track, a route or waypoints as GPX"))
	}
	return nil
}

// abandon counts a bad record, and closes the point that is open, if one is, without keeping it.
func (r *gpxReader) abandon(line int, cause error) {
	r.badRecords.Add(line, cause)
	if i := slices.IndexFunc(r.open, func(e gpxElement) bool { return e.role.isPoint() }); i >= 0 {
		r.open = r.open[:i]
	}
}

// abandonUnclosed drops a point among the open elements from an index on.
func (r *gpxReader) abandonUnclosed(from int) {
	for _, e := range r.open[from:] {
		if e.role.isPoint() {
			r.abandon(e.line, fmt.Errorf("<%s> is not closed; add its end tag", e.name))
			return
		}
	}
}

func (r *gpxReader) start(element xml.StartElement, line int) error {
	name := element.Name.Local
	role := r.inner().role.child(name)
	switch {
	case len(r.open) > maxGPXDepth:
		return r.errorf(line, "elements may nest at most %d deep; look for tags that are not closed", maxGPXDepth)
	case len(r.open) == 1 && role != gpxRoot && len(r.fixes)+len(r.waypoints) == 0:
		return r.errorf(line, "the top element is %s, not \"gpx\"; convert the file to GPX or CSV", textfile.Quote(name))
	case role == gpxRoot: // perhaps of a second recording, after one that was cut off
		r.abandonUnclosed(0)
		r.open = r.open[:1]
	case role == gpxPath:
		r.abandonUnclosed(0)
		r.segment++
	case role.isPoint():
		r.abandonUnclosed(0)
		r.point = parseGPXPoint(element)
	}
	r.open, r.text = append(r.open, gpxElement{name, role, line}), r.text[:0]
	return nil
}

func parseGPXPoint(element xml.StartElement) (p gpxRecord) {
	var lats, lons []string
	for _, attribute := range element.Attr {
		switch value := strings.TrimSpace(attribute.Value); strings.ToLower(attribute.Name.Local) {
		case "lat":
			lats = append(lats, value)
		case "lon":
			lons = append(lons, value)
		}
	}
	switch {
	case len(lats) != 1 || len(lons) != 1:
		p.fault = fmt.Errorf("<%s> needs one lat and one lon; write them as lat=\"47.3769\" lon=\"8.5417\"", element.Name.Local)
	case blankTrackValue(lats[0]) && blankTrackValue(lons[0]):
		p.noFix = true
	default:
		if p.lat, p.fault = parseTrackAngle("latitude", lats[0], "NS"); p.fault == nil {
			p.lon, p.fault = parseTrackAngle("longitude", lons[0], "EW")
		}
	}
	return p
}

// end closes an element, and any that were left open inside it. A tag that closes nothing is passed over.
func (r *gpxReader) end(name string) error {
	i := len(r.open) - 1
	for i > 0 && !strings.EqualFold(r.open[i].name, name) {
		i--
	}
	if i == 0 {
		return nil
	}
	r.abandonUnclosed(i + 1)
	closed, text := r.open[i], string(bytes.TrimSpace(r.text))
	r.open, r.text = r.open[:i], r.text[:0]
	switch closed.role {
	case gpxPoint, gpxWaypoint:
		return r.endPoint(closed)
	case gpxPath:
		r.segment++
	case gpxName:
		r.name = cmp.Or(r.name, strings.Join(strings.Fields(text), " "))
	case gpxWaypointName:
		r.point.name = strings.Join(strings.Fields(text), " ")
	case gpxElevation:
		r.point.height = text
	case gpxGeoidHeight:
		r.point.geoid = text
	case gpxTime:
		r.point.stamp = text
	}
	return nil
}

func (r *gpxReader) endPoint(e gpxElement) error {
	p := &r.point
	switch {
	case p.fault != nil:
		r.badRecords.Add(e.line, p.fault)
	case p.noFix:
		r.noFixes.Add(e.line, nil)
	case r.accept(e.line, p.lat, p.lon):
		g := wgs84.Geo{Lat: p.lat, Lon: p.lon, Height: r.height(e.line, p.height, 1, 0)}
		if !blankTrackValue(p.geoid) && !math.IsNaN(g.Height) {
			g.Height += r.geoidCorrection(e.line, p)
		}
		if e.role == gpxPoint {
			return r.add(e.line, g, r.readTime(e.line, p.stamp), 0)
		}
		t, _ := r.clock.unambiguous(p.stamp)
		r.waypoints = append(r.waypoints, Waypoint{p.name, Fix{g, t}})
		return r.checkCount(e.line, len(r.fixes)+len(r.waypoints))
	}
	return nil
}

// geoidCorrection returns how far the receiver's sea level lies above EGM96 at a point, if heights are from sea level.
func (r *gpxReader) geoidCorrection(line int, p *gpxRecord) float64 {
	const most = 120 // metres; the geoid is within 107 m of the ellipsoid
	geoid, ok := parseTrackNumber(p.geoid)
	if !ok || math.Abs(geoid) > most {
		r.warn(line, "the geoid height %s is not one that the Earth has, so EGM96 stands in", p.geoid)
		return 0
	}
	r.datum = heights.Sea
	if r.opts.HeightRule(heights.Sea).From != heights.Sea {
		return 0
	}
	return geoid - egm96.Height(p.lat, p.lon)
}
