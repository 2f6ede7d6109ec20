package assets

import (
	"strings"
	"time"
)

// trackClock remembers how a file writes its times.
type trackClock struct {
	clockFormat
	layout  string // the last that fitted, to try first
	layouts []string

	// Dates such as 01/02/2024 are read month first, and put right at the end.
	sawDayFirst, sawMonthFirst bool // some date can only be read that way
	doubts                     []dateDoubt
	firstDoubt                 string
	firstDoubtLine             int

	// The first time that could not be read while several columns might have given it.
	unreadStamp string
	unreadLine  int
	gaveDates   bool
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

const unreadableTime = "the time %s cannot be read and is left out; write it as 2024-05-31T14:30:00Z"

// readTime returns the time of the next fix. One that cannot be read costs only a warning.
func (b *trackBuilder) readTime(line int, stamp string) time.Time {
	c := &b.clock
	if blankTrackValue(stamp) {
		return time.Time{}
	}
	if t, ok := c.unambiguous(stamp); ok {
		return t
	}
	t, ok := c.parse(stamp)
	if !ok {
		b.warn(line, unreadableTime, stamp)
		return time.Time{}
	}
	if !c.utc && !strings.Contains(c.layout, "Z") && !strings.HasSuffix(c.layout, "MST") {
		b.warn(line, "the time %s names no zone and is taken as UTC", stamp)
	}
	if order := c.layout[:3]; order == "1/2" || order == "2/1" || order == "1-2" || order == "2-1" {
		t = c.weigh(t, len(b.fixes), line, stamp)
	}
	return c.inUTC(t)
}

// unambiguous reads a time in RFC 3339, or a count.
func (c *trackClock) unambiguous(stamp string) (time.Time, bool) {
	if t, err := time.Parse(time.RFC3339, stamp); err == nil {
		return t.UTC(), true
	}
	if t, ok := c.count(stamp); ok {
		return c.inUTC(t), true
	}
	return time.Time{}, false
}

// reads reports whether a stamp gives a date.
func (c *trackClock) reads(stamp string) bool {
	_, ok := c.unambiguous(stamp)
	if !ok {
		_, ok = c.parse(stamp)
	}
	c.gaveDates = c.gaveDates || ok
	return ok
}

// unread notes a time that is left out, which earns a warning if no column ever gives a date.
func (c *trackClock) unread(line int, stamp string) {
	if c.unreadStamp == "" {
		c.unreadStamp, c.unreadLine = stamp, line
	}
}

func (c *trackClock) parse(stamp string) (time.Time, bool) {
	stamp = strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(stamp, "\u00a0", " "), "\u202f", " "))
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
		c.sawDayFirst, c.sawMonthFirst = c.sawDayFirst || readDayFirst, c.sawMonthFirst || !readDayFirst
	case t.Day() != int(t.Month()):
		other := t.AddDate(0, t.Day()-int(t.Month()), int(t.Month())-t.Day())
		if readDayFirst {
			t, other = other, t
		}
		if c.doubts == nil {
			c.firstDoubt, c.firstDoubtLine = stamp, line
		}
		c.doubts = append(c.doubts, dateDoubt{fix, c.inUTC(other)})
	}
	return t
}

func (b *trackBuilder) settleDates() {
	c := &b.clock
	if c.unreadStamp != "" && !c.gaveDates {
		b.warn(c.unreadLine, unreadableTime, c.unreadStamp)
	}
	if !c.sawDayFirst && !c.sawMonthFirst {
		c.sawDayFirst, c.sawMonthFirst = c.dayFirst, c.monthFirst
	}
	for _, doubt := range c.doubts {
		if c.sawDayFirst == c.sawMonthFirst {
			b.fixes[doubt.fix].Time = time.Time{}
			b.warn(c.firstDoubtLine, "%s may have the day or the month first, so the time is left out; write it as 2024-05-31T14:30:00Z", c.firstDoubt)
		} else if c.sawDayFirst {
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
