package table

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/internal/textfile"
)

const (
	maxTitleLines = 1000
	maxColumns    = 16384
	sampleRows    = 1000
)

// Header is the row that names the columns, or where the rows start in a table that has none.
type Header struct {
	Columns   []Column
	Line      int    // on which it ends; 0 if the columns have no names
	Separator byte   // ' ' stands for any run of spaces and tabs
	Above     string // the titles

	below rows
}

// Named reports whether the table has a header.
func (h *Header) Named() bool { return h.Line > 0 }

// Sample yields the first rows below the header that are neither empty nor comments. Each is valid until the next.
func (h *Header) Sample() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		below := h.below
		below.cells = nil
		for count := 0; count < sampleRows && below.next(); {
			if first := firstFilled(below.cells); first != "" && !isComment(first) {
				if count++; !yield(below.cells) {
					return
				}
			}
		}
	}
}

// HoldsNumbers reports whether one of the first cells of a column is a number.
func (h *Header) HoldsNumbers(column int) bool {
	for cells := range h.Sample() {
		if column < len(cells) && countNumbers(cells[column:column+1]) > 0 {
			return true
		}
	}
	return false
}

// fits reports whether the header's separator also divides the rows below it.
func (h *Header) fits() bool {
	for cells := range h.Sample() {
		if len(cells) >= min(2, len(h.Columns)) {
			return true
		}
	}
	return false
}

// newHeader reads a row as names. It may be written as a comment.
func newHeader(cells []string, at rows) *Header {
	h := &Header{Line: at.lines, Separator: at.separator, below: at}
	h.below.cells = nil
	var names []string
	for i, cell := range filled(cells[:min(len(cells), maxColumns)]) {
		if i == 0 {
			cell = strings.Trim(strings.TrimLeft(cell, commentMarks+" "), `"`)
		}
		switch last := len(names) - 1; {
		case h.Separator != ' ':
		case last < 0 && (cell == "" || strings.HasSuffix(cell, ":")): // as in "# columns: x y z"
			continue
		case last >= 0 && len(names[last]) < longestName && (strings.IndexAny(cell, "([") == 0 || isOpen(names[last])): // "X (m)" is one column
			names[last] += " " + cell
			continue
		}
		names = append(names, cell)
	}
	h.Columns = ParseColumns(names)
	return h
}

// isOpen reports whether a name ends inside brackets.
func isOpen(name string) bool {
	return strings.LastIndexAny(name, "([") > strings.LastIndexAny(name, ")]")
}

// firstLines yields each of the first lines, split at each separator, with the text above it.
func (r *Reader) firstLines(separators string) iter.Seq2[string, *rows] {
	return func(yield func(string, *rows) bool) {
		text := r.rows.text
		var row rows
		for at, line := 0, 0; at < len(text) && line <= maxTitleLines; at, line = lineEnd(text, at)+1, line+1 {
			for _, separator := range []byte(separators) {
				row = rows{text: text[at:], lines: line, separator: separator, cells: row.cells}
				if !row.next() || !yield(text[:at], &row) {
					return
				}
			}
		}
	}
}

// Find returns the first line that is accepted as a header, or nil. Spaces are tried
// as the separator last, since they also divide a title. Call it before Start.
func (r *Reader) Find(accept func(*Header) bool) *Header {
	const mostTries = 16
	var unfit []*Header
	for _, separators := range [...]string{",;\t|", " "} {
		for above, row := range r.firstLines(separators) {
			if text := strings.Join(row.cells, ""); !strings.ContainsFunc(text, unicode.IsLetter) || strings.Contains(text, "\x00") {
				continue
			}
			h := newHeader(row.cells, *row)
			if h.Above = above; !accept(h) {
				continue
			}
			if h.fits() {
				return h
			}
			if unfit = append(unfit, h); len(unfit) == mostTries {
				break
			}
		}
	}
	if unfit == nil {
		return nil
	}
	return unfit[0]
}

// Declare starts a log whose header is one of its rows: it separates them at commas until [Reader.Continue] is given the header.
func (r *Reader) Declare() { r.rows.separator = ',' }

// AsHeader reads the row in hand as a header.
func (r *Reader) AsHeader() *Header {
	h := newHeader(r.Cells, r.rows)
	if r.Header != nil {
		h.Above = r.Above
	}
	return h
}

// WithUnits returns the columns with the row in hand added to their names, if that gives units
// to some of the wanted ones, as loggers and servers write below the header. Otherwise it returns nil.
func (r *Reader) WithUnits(wanted ...int) []Column {
	columns, found := slices.Clone(r.Columns), false
	for _, i := range wanted {
		cell := strings.Trim(r.Cell(i), commentMarks+" ()[]")
		if cell == "" || cell == "-" {
			continue
		}
		if strings.ContainsAny(cell[:1], digits+"+-.") {
			return nil
		}
		unit := ParseColumn(strings.ReplaceAll(cell, "°", " deg "))
		found = found || unit.measure == "" && (unit.Metres != 0 || unit.Seconds != 0 || unit.Has("deg", "degree", "degrees"))
		columns[i] = ParseColumn(columns[i].Name + " (" + cell + ")")
	}
	if !found {
		return nil
	}
	return columns
}

// FindNumbers returns the start of a table with no header: the first row of at least some numbers
// and nothing else. It returns nil if there is none, and an error if a header seems to stand above it.
func (r *Reader) FindNumbers(least int) (*Header, error) {
	for above, row := range r.firstLines(";\t ,|") {
		// Tabs count as spaces, unless spaces group the digits of a number.
		if _, n := NumericShape(row.cells); n < least || row.separator == '\t' && !strings.Contains(strings.Join(row.cells, ""), " ") {
			continue
		}
		h := &Header{Separator: row.separator, Above: above}
		h.below = rows{text: r.rows.text[len(above):], lines: row.line - 1, separator: h.Separator}
		widths, usual := map[int]int{}, len(filled(row.cells))
		for cells := range h.Sample() {
			if blanks, n := NumericShape(cells); n >= least {
				if widths[blanks+n]++; widths[blanks+n] > widths[usual] {
					usual = blanks + n
				}
			}
		}
		h.Columns = make([]Column, usual)
		return h, r.lookAbove(h)
	}
	return nil, nil
}

// lookAbove moves the start of a table with no header up over what look like bad records. A row of as many words is a header that is not known.
func (r *Reader) lookAbove(h *Header) error {
	apart := false
	for before, lines := h.Above, h.below.lines; before != ""; lines-- {
		start := strings.LastIndexByte(before[:len(before)-1], '\n') + 1
		line, width := strings.TrimSpace(before[start:]), len(h.Columns)
		row := rows{text: before[start:], separator: h.Separator}
		row.next()
		before = before[:start]
		switch cells, numbers := filled(row.cells), countNumbers(row.cells); {
		case len(cells) == 0:
			apart = true
		case isComment(firstFilled(cells)):
			return nil
		case len(cells) <= width && numbers >= max(len(cells)-1, 2):
			h.below.text, h.below.lines = r.rows.text[start:], lines-1
		case numbers > 0 || len(newHeader(cells, row).Columns) != width:
			return nil
		case apart && h.Separator == ' ':
			r.notes.Warn(lines, "%s is taken as a title, not as the names of the columns", line)
			return nil
		default:
			return r.Explain(fmt.Errorf("line %d: the header %s is not known", lines, textfile.Quote(line)))
		}
	}
	return nil
}

// NumericShape returns how many empty cells a row starts with, and how many numbers follow. Both are 0 if it holds anything else.
func NumericShape(cells []string) (blanks, numbers int) {
	cells = filled(cells)
	for blanks < len(cells) && cells[blanks] == "" {
		blanks++
	}
	if numbers = countNumbers(cells); blanks+numbers < len(cells) {
		return 0, 0
	}
	return blanks, numbers
}

// FirstLine returns the first line that is not empty, and its number. Call it before Start.
func (r *Reader) FirstLine() (text string, line int) {
	rest := strings.TrimLeftFunc(r.rows.text, unicode.IsSpace)
	return strings.TrimSpace(rest[:lineEnd(rest, 0)]), 1 + strings.Count(r.rows.text[:len(r.rows.text)-len(rest)], "\n")
}

// Explain returns the error for a table whose header was not found or not understood. That is err, unless
// the file could not be read, or its start is not text in an encoding that is read. Call it before Start.
func (r *Reader) Explain(err error) error {
	start := strings.TrimRight(r.rows.text, "\x00")
	start = start[:lineEnd(start, min(len(start), 4096))]
	switch {
	case r.err != nil:
		return r.err
	case len(start) > maxLine:
		return ErrLongLine
	case strings.IndexByte(start, 0) >= 0:
		return textfile.ErrNotText
	case !utf8.ValidString(start):
		return fmt.Errorf("the text is %w; as it is, %w", textfile.ErrEncoding, err)
	}
	return err
}
