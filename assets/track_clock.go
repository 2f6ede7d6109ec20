package assets

import (
	"cmp"
	"math"
	"strings"
	"time"

	"example.com/farplane/internal/table"
)

// Epochs, in Unix seconds.
const (
	gpsEpoch = 315964800 // 6 January 1980
	fitEpoch = 631065600 // 31 December 1989
)

// clockFormat is what a logger, or a column's name, says about its times.
type clockFormat struct {
	utc                  bool    // a time that names no zone is in UTC
	gps                  bool    // times are in GPS time, which has no leap seconds
	weeks                bool    // a time may be a GPS week and a count from its start
	perSecond            float64 // the unit of a count; 0 if its size has to tell
	epoch                float64 // that counts start from
	dayFirst, monthFirst bool    // in a date such as 01/02/2024
}

// forColumn adds what the name of a column says.
func (f clockFormat) forColumn(c table.Column) clockFormat {
	f.gps = f.gps || c.Has("gpst")
	f.utc = f.utc || f.gps || namesUTC(c)
	if c.Seconds != 0 && c.Seconds < 1 {
		f.perSecond = math.Round(1 / c.Seconds)
	}
	return f
}

// count reads a time that is given as a number. Without a known unit, its size tells seconds from
// their thousandths, millionths and billionths, for the years 2001 to 2286. Elapsed time is too small to pass.
func (f *clockFormat) count(stamp string) (time.Time, bool) {
	const secondsInWeek = 7 * 24 * 3600
	at := func(seconds float64) time.Time { return time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC() }
	if before, after, found := strings.Cut(stamp, " "); found && f.weeks {
		week, isWeek := parseTrackNumber(before)
		n, ok := parseTrackNumber(strings.TrimSpace(after))
		n /= cmp.Or(f.perSecond, 1)
		return at(gpsEpoch + week*secondsInWeek + n), isWeek && ok && week > 0 && week < 1e4 && n >= 0 && n <= secondsInWeek
	}
	n, ok := parseTrackNumber(stamp)
	for perSecond := 1.0; ok && perSecond <= 1e9; perSecond *= 1000 {
		if seconds := f.epoch + n/perSecond; seconds >= 1e9 && seconds < 1e10 && cmp.Or(f.perSecond, perSecond) == perSecond {
			return at(seconds), true
		}
	}
	return time.Time{}, false
}

// inUTC takes the leap seconds off a GPS time. It is right from 1999 on.
func (f *clockFormat) inUTC(t time.Time) time.Time {
	if !f.gps {
		return t.UTC()
	}
	ahead := 13 * time.Second
	for _, leap := range [...][2]int{{2006, 1}, {2009, 1}, {2012, 7}, {2015, 7}, {2017, 1}} {
		if !t.Add(-ahead).Before(time.Date(leap[0], time.Month(leap[1]), 1, 0, 0, 1, 0, time.UTC)) {
			ahead += time.Second
		}
	}
	return t.Add(-ahead).UTC()
}
