package assets

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/hp/wgs84"
)

const maxGPXDepth = 256

// gpxRole is what an element means, given those around it.
type gpxRole uint8

const (
	gpxDocument gpxRole = iota
	gpxIgnored
	gpxRoot
	gpxMetadata
	gpxWaypoint
	gpxPath // a track, one of its segments, or a route
	gpxPoint
	gpxName
	gpxElevation
	gpxTime
)

func (parent gpxRole) child(name string) gpxRole {
	switch name = strings.ToLower(name); {
	case parent == gpxDocument && name == "gpx":
		return gpxRoot
	case parent == gpxRoot && name == "metadata":
		return gpxMetadata
	case parent == gpxRoot && name == "wpt":
		return gpxWaypoint
	case parent != gpxIgnored && (name == "trk" || name == "trkseg" || name == "rte"):
		return gpxPath
	case parent != gpxIgnored && (name == "trkpt" || name == "rtept"):
		return gpxPoint
	case (parent == gpxRoot || parent == gpxMetadata || parent == gpxPath) && name == "name":
		return gpxName
	case parent == gpxPoint && name == "ele":
		return gpxElevation
	case parent == gpxPoint && name == "time":
		return gpxTime
	}
	return gpxIgnored
}

type gpxElement struct {
	name xml.Name
	role gpxRole
	line int
}

type gpxReader struct {
	*trackBuilder
	decoder   *xml.Decoder
	open      []gpxElement
	text      []byte // of the innermost element
	waypoints int

	// The point that is open.
	point     wgs84.Geo
	hasHeight bool
	stamp     string
}

func readGPX(text []byte, b *trackBuilder) error {
	r := gpxReader{trackBuilder: b, decoder: xml.NewDecoder(bytes.NewReader(text)), open: []gpxElement{{}}}
	r.decoder.Strict = false // names often hold a bare "&"; end matches the tags
	r.decoder.Entity = xml.HTMLEntity
	r.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	b.clock.zoneIsUTC = true
	for {
		line, _ := r.decoder.InputPos()
		token, err := r.decoder.RawToken()
		if err != nil {
			return r.stopped(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			err = r.start(t, line)
		case xml.EndElement:
			err = r.end(t, line)
		case xml.CharData:
			if r.open[len(r.open)-1].role >= gpxName {
				r.text = append(r.text, t...)
			}
		}
		if err != nil {
			return err
		}
	}
}

// stopped says what is wrong, if anything, now that the decoder has no more tokens.
func (r *gpxReader) stopped(err error) error {
	line, _ := r.decoder.InputPos()
	var syntax *xml.SyntaxError
	switch inner := r.open[len(r.open)-1]; {
	case inner.role != gpxDocument && r.decoder.InputOffset() == r.size:
		return r.errorf(line, "the file is cut off inside the element %s; copy or export it again", input.Quote(inner.name.Local))
	case errors.As(err, &syntax):
		return r.errorf(line, "broken XML (%.100s); mend that line or export the file again", syntax.Msg)
	case !errors.Is(err, io.EOF):
		return r.errorf(line, "%w; export the file again as GPX", err)
	case len(r.fixes) == 0 && r.waypoints > 0:
		return r.errorf(line, "the file has only waypoints, which have no order; export a track or a route")
	case len(r.fixes) == 0:
		return r.errorf(line, "the file has no <trkpt> or <rtept>; export a track or a route as GPX")
	}
	return nil
}

func (r *gpxReader) start(element xml.StartElement, line int) error {
	parent := r.open[len(r.open)-1].role
	role := parent.child(element.Name.Local)
	r.open, r.text = append(r.open, gpxElement{element.Name, role, line}), r.text[:0]
	switch {
	case len(r.open) > maxGPXDepth+1:
		return r.errorf(line, "elements may nest at most %d deep; look for tags that are not closed", maxGPXDepth)
	case parent == gpxDocument && role != gpxRoot:
		return r.errorf(line, "the top element is %s, not \"gpx\"; convert the file to GPX or CSV", input.Quote(element.Name.Local))
	case role == gpxPoint && parent != gpxPath, role == gpxPath && parent != gpxRoot && parent != gpxPath:
		return r.errorf(line, "<%s> is out of place; look for a missing tag before it", element.Name.Local)
	case role == gpxWaypoint:
		r.waypoints++
		r.warn(line, "a waypoint is not part of the track, and is not drawn")
	case role == gpxPath:
		r.endSegment()
	case role == gpxPoint:
		return r.startPoint(element, line)
	}
	return nil
}

func (r *gpxReader) startPoint(element xml.StartElement, line int) (err error) {
	r.point, r.hasHeight, r.stamp = wgs84.Geo{}, false, ""
	var lats, lons int
	for _, attribute := range element.Attr {
		switch value := strings.TrimSpace(attribute.Value); strings.ToLower(attribute.Name.Local) {
		case "lat":
			r.point.Lat, err = parseTrackAngle("latitude", value, "NS")
			lats++
		case "lon":
			r.point.Lon, err = parseTrackAngle("longitude", value, "EW")
			lons++
		}
		if err != nil {
			return r.errorf(line, "%w", err)
		}
	}
	if lats != 1 || lons != 1 {
		return r.errorf(line, "<%s> needs one lat and one lon; write them as lat=\"47.3769\" lon=\"8.5417\"", element.Name.Local)
	}
	return nil
}

func (r *gpxReader) end(element xml.EndElement, line int) (err error) {
	inner := r.open[len(r.open)-1]
	if inner.role == gpxDocument {
		return r.errorf(line, "the end tag %s closes nothing; take it out", input.Quote(element.Name.Local))
	}
	if inner.name.Space != element.Name.Space || !strings.EqualFold(inner.name.Local, element.Name.Local) {
		return r.errorf(line, "the end tag %s does not match %s of line %d; close that element first",
			input.Quote(element.Name.Local), input.Quote(inner.name.Local), inner.line)
	}
	r.open = r.open[:len(r.open)-1]
	text := string(bytes.TrimSpace(r.text))
	r.text = r.text[:0]
	switch {
	case inner.role == gpxPoint:
		err = r.add(inner.line, r.decoder.InputOffset(), r.point, r.hasHeight, r.stamp)
	case inner.role == gpxPath:
		r.endSegment()
	case inner.role == gpxName && r.name == "":
		r.name = strings.Join(strings.Fields(text), " ")
	case inner.role == gpxElevation && !blankTrackValue(text):
		r.point.Height, err = r.readHeight(line, text, 1, 0)
		r.hasHeight = true
	case inner.role == gpxTime:
		r.stamp = text
	}
	return err
}
