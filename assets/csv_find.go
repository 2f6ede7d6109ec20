package assets

import (
	"fmt"
	"slices"
	"strings"

	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// findHeader moves to the first line that names a latitude and a longitude, or else
// a column with both, or else an easting and a northing.
func (r *csvTrackReader) findHeader() (*csvHeader, error) {
	first, line := r.rows.FirstLine()
	for i, l := range r.layouts {
		if l.declaration != "" && strings.HasPrefix(first, l.declaration+",") {
			return r.findDeclaredHeader(r.layouts[i : i+1])
		}
	}
	tries := 0
	for _, accept := range []func(*csvHeader) bool{
		(*csvHeader).located,
		func(h *csvHeader) bool { return h.findPair(&tries) },
		(*csvHeader).takeAsProjected,
	} {
		found := map[*table.Header]*csvHeader{}
		header := r.rows.Find(func(row *table.Header) bool {
			if h := newCSVHeader(row, r.layouts); accept(h) {
				found[row] = h
			}
			return found[row] != nil
		})
		if h := found[header]; h != nil {
			r.rows.Start(header, h.numeric()...)
			return h, nil
		}
	}
	return nil, r.errorf(line, "%w", r.rows.Explain(fmt.Errorf("no row names a latitude and a longitude column, and bare numbers do not say which is which; "+
		"the file starts with %s, and needs a header such as lat,lon,height,time", textfile.Quote(first))))
}

// findDeclaredHeader moves to the header of a log that starts by declaring its kinds of record.
func (r *csvTrackReader) findDeclaredHeader(layout []logLayout) (*csvHeader, error) {
	for r.rows.Declare(); r.rows.Next(); {
		if r.rows.First() != layout[0].declaration {
			continue
		}
		if h := newCSVHeader(r.rows.AsHeader(), layout); h.layout.declaration != "" {
			r.rows.Continue(h.Header)
			return h, nil
		}
	}
	return nil, r.errorf(1, "the log of %s declares no %s records with a latitude and a longitude; use another log", layout[0].logger, layout[0].record)
}

// findPair reports whether a column holds both coordinates in one of its first cells. Only a few columns of a file are tried.
func (h *csvHeader) findPair(tries *int) bool {
	const mostTries = 16
	for i := 0; i < len(h.roles) && *tries < mostTries; i++ {
		if h.roles[i] != csvPair {
			continue
		}
		*tries++
		for cells := range h.Sample() {
			if i >= len(cells) {
				continue
			}
			if first, second, _, ok := splitPair(cells[i]); ok && !slices.ContainsFunc([]string{first, second}, notAnAngle) {
				return true
			}
		}
		h.roles[i] = csvOther
	}
	return false
}

func notAnAngle(text string) bool {
	_, north := parseTrackAngle("", text, "NS")
	_, east := parseTrackAngle("", text, "EW")
	return north != nil && east != nil
}
