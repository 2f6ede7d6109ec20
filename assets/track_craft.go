package assets

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/farplane/internal/textfile"
)

const (
	unknownCraft = -1 // of a row whose id is blank
	// A column that may number the rows is no longer followed once this many values have all differed.
	rowNumberEvidence = 100_000
)

// craftTable numbers the ids of the ships, aircraft or devices in a log.
type craftTable struct {
	column   string // its name
	line     int    // of the header
	doubtful bool   // the column may number the rows instead, as "id" often does
	names    []string
	numbers  map[string]int32

	rows, repeats int // rows with an id, and those among them with the id of the one before
	last          int32
}

// number returns the index into names of an id, in any letter case.
func (c *craftTable) number(id string) int32 {
	if c.column == "" || blankTrackValue(id) || c.doubtful && c.rows >= rowNumberEvidence && c.rows == len(c.names) {
		return unknownCraft
	}
	key := id
	if utf8.ValidString(id) { // ToUpper makes all other bytes alike
		key = strings.ToUpper(id)
	}
	n, known := c.numbers[key]
	if !known {
		if c.numbers == nil {
			c.numbers = map[string]int32{}
		}
		n = int32(len(c.names))
		c.numbers[strings.Clone(key)], c.names = n, append(c.names, strings.Clone(textfile.Name(id))) // a cell shares its memory with other rows
	} else if n == c.last {
		c.repeats++
	}
	c.rows, c.last = c.rows+1, n
	return n
}

// numbersRows reports whether the ids count the rows, perhaps starting again where two logs were joined.
func (c *craftTable) numbersRows() bool {
	ids := len(c.names)
	return c.doubtful && (ids == c.rows || ids > 4 && c.rows < 3*ids && 4*c.repeats < c.rows)
}

// groupByCraft brings the fixes of each craft together. Feeds of many craft
// are not always in order, so there each segment is sorted by time.
func (b *trackBuilder) groupByCraft() {
	c := &b.craft
	if c.numbersRows() {
		c.names = nil
	}
	if len(c.names) < 2 {
		for i := range b.sources {
			b.sources[i].craft = 0
		}
		return
	}
	if c.doubtful {
		b.warn(c.line, "the column %s is taken to tell craft apart, and each gets a line of its own; if it does not, rename it", c.column)
	}
	// A counting sort, which leaves the rows of each craft in order.
	starts, noID := make([]int, len(c.names)+1), errors.New("the row does not say which craft it belongs to")
	for _, s := range b.sources {
		if s.craft == unknownCraft {
			b.badRecords.Add(int(s.line), noID)
		} else {
			starts[s.craft+1]++
		}
	}
	for i := range c.names {
		starts[i+1] += starts[i]
	}
	fixes, sources := make([]Fix, starts[len(c.names)]), make([]fixSource, starts[len(c.names)])
	for i, s := range b.sources {
		if s.craft != unknownCraft {
			fixes[starts[s.craft]], sources[starts[s.craft]] = b.fixes[i], s
			starts[s.craft]++
		}
	}
	b.fixes, b.sources = fixes, sources
	for start, end := range b.segments() {
		b.sortByTime(fixes[start:end], sources[start:end])
	}
}

func (b *trackBuilder) sortByTime(fixes []Fix, sources []fixSource) {
	if !timeRunsBackward(fixes) || slices.ContainsFunc(fixes, func(f Fix) bool { return f.Time.IsZero() }) {
		return
	}
	b.warn(int(sources[0].line), "the rows of %s are out of order, and are sorted by time", b.craft.names[sources[0].craft])
	type row struct {
		Fix
		fixSource
	}
	rows := make([]row, len(fixes))
	for i := range rows {
		rows[i] = row{fixes[i], sources[i]}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.line, b.line)) })
	for i, r := range rows {
		fixes[i], sources[i] = r.Fix, r.fixSource
	}
}

// segments yields where each segment starts and ends among the fixes.
func (b *trackBuilder) segments() iter.Seq2[int, int] {
	return b.runs(func(a, b fixSource) bool { return a.craft == b.craft && a.segment == b.segment })
}

// journeys yields where the fixes of each craft start and end.
func (b *trackBuilder) journeys() iter.Seq2[int, int] {
	return b.runs(func(a, b fixSource) bool { return a.craft == b.craft })
}

func (b *trackBuilder) runs(same func(a, b fixSource) bool) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, end := 0, 1; end <= len(b.sources); end++ {
			if end == len(b.sources) || !same(b.sources[start], b.sources[end]) {
				if !yield(start, end) {
					return
				}
				start = end
			}
		}
	}
}
