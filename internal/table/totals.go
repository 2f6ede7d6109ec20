package table

import "math"

// totals is what the records so far add up to, in two columns.
type totals struct {
	sum, largest [2]float64
}

// IsTotal reports whether the row in hand, whose horizontal coordinates are x and y as written, is a row of totals with no label.
// If so, it warns. Such a row holds the sums of the records above it, and lies far beyond them all. Call it once for each record.
func (r *Reader) IsTotal(x, y float64) bool {
	const (
		rounding = 1e-4 // of a sum, since a spreadsheet adds what it has before it rounds
		beyond   = 2.5  // a corner of a lattice may be the sum of others too, but is nearer
	)
	t, at := &r.totals, [2]float64{x, y}
	sums, far := true, false
	for i, v := range at {
		sums = sums && math.Abs(v-t.sum[i]) <= rounding*max(math.Abs(v), t.largest[i])
		far = far || math.Abs(v) > beyond*t.largest[i]
	}
	if sums && far {
		r.notes.Warn(r.Line, "the row holds the sums of those above it, so it is taken as a summary, and left out")
		return true
	}
	for i, v := range at {
		if !math.IsNaN(v) {
			t.sum[i], t.largest[i] = t.sum[i]+v, max(t.largest[i], math.Abs(v))
		}
	}
	return false
}
