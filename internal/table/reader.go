package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"example.com/farplane/internal/textfile"
)

const (
	maxLine = 1 << 20 // bytes
	chunk   = 2 * maxLine
)

// ErrLongLine is the error of a Reader that has stopped at Line.
var ErrLongLine = errors.New("a line may have at most 1 MiB; put each row on a line of its own")

// Reader reads a table of any size in a few megabytes. Find its header, call Start, and then Next for each row.
type Reader struct {
	*Header
	// Cells is the row in hand, without quotes and outer spaces. A cell shares its memory with megabytes of the file: clone one to keep it.
	Cells []string
	Line  int // on which the row starts

	notes  *textfile.Notes
	rows   rows
	marks  []byte // the decimal mark of each column, or 0
	tail   tail
	totals totals
	err    error

	raw     io.LimitedReader // it counts down, which tells how much has been read
	in      io.Reader        // nil once all has been
	buffer  bytes.Buffer
	decoded int64
	afterCR bool
}

// NewReader reads the start of a table. Its warnings go to notes.
func NewReader(in io.Reader, notes *textfile.Notes) *Reader {
	r := &Reader{notes: notes, raw: io.LimitedReader{R: in, N: math.MaxInt64}}
	r.in = textfile.NewReader(&r.raw)
	r.fill()
	return r
}

// fill makes sure that the text in hand holds a whole row.
func (r *Reader) fill() {
	if r.in == nil || len(r.rows.text) > maxLine {
		return
	}
	r.buffer.Reset()
	n, err := io.CopyN(&r.buffer, r.in, chunk)
	if r.decoded += n; err != nil {
		if r.in = nil; !errors.Is(err, io.EOF) {
			r.err = err
		}
	}
	text := r.buffer.Bytes()
	if r.afterCR {
		text = bytes.TrimPrefix(text, []byte{'\n'})
	}
	r.afterCR = bytes.HasSuffix(text, []byte{'\r'})
	r.rows.text += string(textfile.EndLinesInLF(text))
}

// Start moves to the row below a header that r has found, and warns of rows above it that look like records.
// The columns are those that [Reader.Number] will be asked for.
func (r *Reader) Start(h *Header, columns ...int) {
	r.Header, r.rows = h, h.below
	r.marks = h.decimalMarks(columns)
	for above := (rows{text: h.Above, separator: h.Separator}); h.Named() && above.next(); {
		if len(filled(above.cells)) == len(h.Columns) && !isComment(firstFilled(above.cells)) && countNumbers(above.cells) >= max(2, len(h.Columns)/2) {
			r.notes.Warn(above.line, "a row of numbers stands above the header, and is left out")
		}
	}
}

// Continue puts another header in force, as where two files were joined. The columns are as for Start.
func (r *Reader) Continue(h *Header, columns ...int) {
	r.Header, r.tail, r.totals, r.marks = h, tail{}, totals{}, h.decimalMarks(columns)
}

// Next moves to the next row that is not empty, and reports whether there is one. It passes over a spreadsheet's totals, with a warning.
func (r *Reader) Next() bool {
	for r.fill(); r.err == nil && r.rows.next(); r.fill() {
		r.Cells, r.Line = r.rows.cells, r.rows.line
		if first := r.First(); isSummary(first) {
			r.notes.Warn(r.Line, "the row that starts with %s is taken as a summary, and left out", first)
		} else if first != "" {
			return true
		}
	}
	if r.err == nil && r.rows.text != "" {
		r.Line, r.err = r.rows.lines+1, ErrLongLine
	}
	return false
}

// Err returns what has stopped Next, or nil for the end of the file.
func (r *Reader) Err() error { return r.err }

// Offset returns about how many of the file's bytes lie before the next row.
func (r *Reader) Offset() int64 {
	return int64(float64(math.MaxInt64-r.raw.N) * (1 - float64(len(r.rows.text))/float64(max(r.decoded, 1))))
}

// Cell returns a cell of the row in hand, or "" if the column is negative or the row ends before it.
func (r *Reader) Cell(column int) string {
	if column >= 0 && column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// First returns the first cell of the row in hand that is not empty.
func (r *Reader) First() string { return firstFilled(r.Cells) }

// DecimalMark returns the decimal mark that the first rows show for a column, or 0.
func (r *Reader) DecimalMark(column int) byte {
	if column >= 0 && column < len(r.marks) {
		return r.marks[column]
	}
	return 0
}

// Number returns the value of a cell, which may be NaN but is not infinite.
func (r *Reader) Number(column int) (float64, error) {
	v, doubtful, err := Number(r.Cell(column), r.DecimalMark(column))
	if doubtful {
		r.notes.Warn(r.Line, "the mark in %s is taken to group thousands, since other numbers have another decimal mark", r.Cell(column))
	}
	return v, err
}

// Check returns an error if the cells of the row in hand do not line up with the header. Call it once for each row that is otherwise a record.
func (r *Reader) Check() error {
	width, first := len(filled(r.Cells)), r.First()
	switch {
	case r.rows.unclosed:
		return errors.New("a quoted cell is not closed; close the quote, and double any quote inside it")
	case first[0] <= '/' && strings.Trim(first, commentMarks) == "":
		return errors.New("the row is a comment")
	case width != len(r.Columns) && !r.Named():
		return fmt.Errorf("the row has %d cells, not %d", width, len(r.Columns))
	case width > len(r.Columns):
		return fmt.Errorf("the row has %d cells and the header names %d, so which is which is not known; "+
			"name every column, and quote any cell that holds the separator, such as a number with a decimal comma", width, len(r.Columns))
	case width < len(r.Columns) && r.Separator == ' ':
		return errors.New("the row has fewer cells than the header, and spaces do not show which is missing; separate the cells with commas")
	case r.rows.unended && len(r.Cells) < min(r.tail.cells, len(r.Columns)):
		return ErrCutOff
	case isComment(first):
		r.notes.Warn(r.Line, "the row that starts with %s has every cell of a record, and is read as one; delete it if it is a comment", first)
	}
	r.tail.add(r.Cells)
	return nil
}

// Unclosed reports whether the row in hand opens a quote that is never closed. Such a row is only one line.
func (r *Reader) Unclosed() bool { return r.rows.unclosed }

// IsComment reports whether the row in hand, which is not a good record, is a comment. It is
// not if its mark only starts a label, beside digits in each of the columns that make a record.
func (r *Reader) IsComment(columns ...int) bool {
	first := r.First()
	labelled := r.Separator != ' ' && len(r.Cells) == len(r.Columns) && strings.Trim(first, commentMarks) != ""
	for _, column := range columns {
		labelled = labelled && r.Cell(column) != first && strings.ContainsAny(r.Cell(column), digits)
	}
	return isComment(first) && !labelled
}
