package assets

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// trackClock remembers how a file writes its times.
type trackClock struct {
	zoneIsUTC bool   // the format says so, where a time names no zone
	layout    string // the last that fitted, to try first
	layouts   []string

	// Dates such as 01/02/2024 are read month first, and put right at the end.
	dayFirst, monthFirst bool // some date can only be read that way
	doubts               []dateDoubt
	firstDoubt           string
	firstDoubtLine       int
}

type dateDoubt struct {
	fix        int
	ifDayFirst time.Time
}

func trackTimeLayouts() (layouts []string) {
	for _, date := range []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2006:1:2", "2.1.2006", "2.1.06", "2 Jan 2006", "2-Jan-2006", "2-Jan-06",
		"2 January 2006", "Jan 2, 2006", "January 2, 2006",
		"1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "1-2-2006", "2-1-2006",
	} {
		for _, clock := range []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM"} {
			layouts = append(layouts, date+clock)
		}
		layouts = append(layouts, date, date+" 15:04:05Z07:00", date+" 15:04:05Z07", date+" 15:04:05 MST")
	}
	for _, clock := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02 15:04:05", "20060102T150405"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
			layouts = append(layouts, clock+zone)
		}
	}
	return layouts
}

// readTime returns the time of the next fix. One that cannot be read costs only a warning.
func (b *trackBuilder) readTime(line int, stamp string) time.Time {
	if stamp == "" {
		return time.Time{}
	}
	if t, err := time.Parse(time.RFC3339, stamp); err == nil {
		return t.UTC()
	}
	if t, ok := unixTrackTime(stamp); ok {
		return t
	}
	c := &b.clock
	t, ok := c.parse(strings.ToUpper(stamp))
	if !ok {
		b.warn(line, "the time %s cannot be read and is left out; write it as 2024-05-31T14:30:00Z", stamp)
		return time.Time{}
	}
	if !c.zoneIsUTC && !strings.Contains(c.layout, "Z") && !strings.HasSuffix(c.layout, "MST") {
		b.warn(line, "the time %s names no zone and is taken as UTC", stamp)
	}
	if order := c.layout[:3]; order == "1/2" || order == "2/1" || order == "1-2" || order == "2-1" {
		return c.weigh(t, len(b.fixes), line, stamp).UTC()
	}
	return t.UTC()
}

// unixTrackTime reads seconds, or their thousandths, millionths or billionths, since
// 1970. Size tells them apart, for the years 2001 to 2286.
func unixTrackTime(stamp string) (time.Time, bool) {
	count, err := strconv.ParseFloat(strings.Replace(stamp, ",", ".", 1), 64)
	for perSecond := 1.0; err == nil && perSecond <= 1e9; perSecond *= 1000 {
		if seconds := count / perSecond; seconds >= 1e9 && seconds < 1e10 {
			return time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC(), true
		}
	}
	return time.Time{}, false
}

func (c *trackClock) parse(stamp string) (time.Time, bool) {
	try := func(layout string) (time.Time, bool) {
		t, err := time.ParseInLocation(layout, stamp, time.UTC)
		// Any other abbreviation would silently be read as UTC, and several zones share each.
		named := !strings.HasSuffix(layout, "MST") || strings.HasSuffix(stamp, "UTC") || strings.HasSuffix(stamp, "GMT")
		return t, err == nil && named
	}
	if t, ok := try(c.layout); ok {
		return t, true
	}
	// Every layout has a date, so a column of bare numbers or times of day need not try them all.
	if len(stamp) < 6 || !strings.ContainsAny(stamp[1:], "-/ T") && strings.Count(stamp, ".") < 2 {
		return time.Time{}, false
	}
	if c.layouts == nil {
		c.layouts = trackTimeLayouts()
	}
	for _, layout := range c.layouts {
		if t, ok := try(layout); ok {
			c.layout = layout
			return t, true
		}
	}
	return time.Time{}, false
}

// weigh notes what a date says about the order of day and month, and returns it
// read month first if it can be.
func (c *trackClock) weigh(t time.Time, fix, line int, stamp string) time.Time {
	readDayFirst := c.layout[0] == '2'
	switch {
	case t.Day() > 12:
		c.dayFirst, c.monthFirst = c.dayFirst || readDayFirst, c.monthFirst || !readDayFirst
	case t.Day() != int(t.Month()):
		other := t.AddDate(0, t.Day()-int(t.Month()), int(t.Month())-t.Day())
		if readDayFirst {
			t, other = other, t
		}
		if c.doubts == nil {
			c.firstDoubt, c.firstDoubtLine = stamp, line
		}
		c.doubts = append(c.doubts, dateDoubt{fix, other.UTC()})
	}
	return t
}

func (b *trackBuilder) settleDates() {
	c := &b.clock
	for _, doubt := range c.doubts {
		if c.dayFirst == c.monthFirst {
			b.fixes[doubt.fix].Time = time.Time{}
			b.warn(c.firstDoubtLine, "%s may have the day or the month first, so the time is left out; write it as 2024-05-31T14:30:00Z", c.firstDoubt)
		} else if c.dayFirst {
			b.fixes[doubt.fix].Time = doubt.ifDayFirst
		}
	}
}

func timeRunsBackward(segment []Fix) bool {
	var latest time.Time
	for i := range segment {
		if t := segment[i].Time; !t.IsZero() {
			if t.Before(latest) {
				return true
			}
			latest = t
		}
	}
	return false
}
