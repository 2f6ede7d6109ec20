package table

import (
	"errors"
	"strings"
)

// ErrCutOff is the fault of a last row that is not whole.
var ErrCutOff = errors.New("the file is cut off in this row; if it is not, end the line")

// Ending is how far the last cell of a row suggests that the file was cut off in it.
type Ending uint8

// The endings, from the least suspect.
const (
	Whole         Ending = iota
	Shorter              // no line break follows, and it is shorter than the cell above
	FewerDecimals        // no line break follows, and it has fewer decimals than the three cells above, which have the same number
)

// tail is how the latest records have ended, the latest first.
type tail struct {
	cells int
	last  [4]string
}

func (t *tail) add(cells []string) {
	t.cells, t.last = len(cells), [...]string{cells[len(cells)-1], t.last[0], t.last[1], t.last[2]}
}

// Ending judges the row in hand, once it has passed [Reader.Check].
func (r *Reader) Ending() Ending {
	if !r.rows.unended {
		return Whole
	}
	var decimals [len(r.tail.last)]int
	for i, cell := range r.tail.last {
		if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
			decimals[i] = len(cell) - mark - 1
		}
	}
	switch {
	case decimals[0] < decimals[1] && decimals[1] == decimals[2] && decimals[2] == decimals[3]:
		return FewerDecimals
	case len(r.tail.last[0]) < len(r.tail.last[1]):
		return Shorter
	}
	return Whole
}

// Unended reports whether the file stops in the row in hand, with no line break.
func (r *Reader) Unended() bool { return r.rows.unended }

// WarnOfEnding says that the file may be cut off in the row in hand.
func (r *Reader) WarnOfEnding() {
	r.notes.Warn(r.Line, "the file ends in %s, which is shorter than the cell above and may be cut off", r.tail.last[0])
}
