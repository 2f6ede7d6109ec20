package table

import (
	"slices"
	"strings"
	"unicode"
)

const (
	commentMarks = "#%/"
	digits       = "0123456789"
	// A quote that is still open after this many lines was never meant to be one.
	mostQuotedLines = 100
)

// rows splits text whose lines end in LF or CRLF. Package csv is not used: it cannot split at runs
// of spaces and tabs, cannot go on after a quote that is never closed, and allocates for each row.
type rows struct {
	text      string // what is left
	lines     int    // before that
	separator byte   // ' ' stands for any run of spaces and tabs

	cells             []string
	line              int
	unclosed, unended bool
}

// next splits off a row. It reports false at the end of the text, and at a line that is too long.
func (r *rows) next() bool {
	window := r.text[:min(len(r.text), maxLine+1)]
	end := lineEnd(window, 0)
	if r.text == "" || end > maxLine {
		return false
	}
	r.line, r.unclosed = r.lines+1, false
	if line := unpad(window[:end]); strings.IndexByte(line, '"') < 0 {
		r.split(line)
	} else {
		if isComment(strings.TrimSpace(line)) {
			window = window[:end]
		}
		if quotedEnd, closed := r.splitQuoted(window, end); closed {
			r.lines, end = r.lines+strings.Count(window[:quotedEnd], "\n"), quotedEnd
		} else {
			r.unclosed = true
			r.split(line)
		}
	}
	r.unended = end == len(r.text)
	r.text, r.lines = r.text[min(end+1, len(r.text)):], r.lines+1
	return true
}

func lineEnd(text string, from int) int {
	if i := strings.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(text)
}

// unpad takes off what is no part of a line: a byte-order mark where files were joined, a CR, a logger's NULs and DOS's Ctrl-Z.
func unpad(line string) string {
	for line != "" && (line[len(line)-1] == '\r' || line[len(line)-1] == 0 || line[len(line)-1] == 0x1a) {
		line = line[:len(line)-1]
	}
	return strings.TrimPrefix(line, "\ufeff")
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// split takes any quotes as text.
func (r *rows) split(line string) {
	r.cells = r.cells[:0]
	if r.separator != ' ' {
		for end := strings.IndexByte(line, r.separator); end >= 0; end = strings.IndexByte(line, r.separator) {
			r.cells, line = append(r.cells, strings.TrimSpace(line[:end])), line[end+1:]
		}
		r.cells = append(r.cells, strings.TrimSpace(line))
		return
	}
	for line != "" && (isBlank(line[len(line)-1]) || line[len(line)-1] == ',' || line[len(line)-1] == ';') {
		line = line[:len(line)-1]
	}
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && !isBlank(line[i]) {
			i++
		}
		if i > start {
			r.cells = append(r.cells, strings.TrimSpace(line[start:i]))
		}
	}
}

// splitQuoted splits the row that starts a text, given the end of its first line. It returns
// the end of its last. A quote that does not enclose a whole cell is text, as in 12" pipe.
func (r *rows) splitQuoted(text string, end int) (last int, closed bool) {
	r.cells = r.cells[:0]
	at, lines := len(text)-len(strings.TrimPrefix(text, "\ufeff")), 0
	for ; at <= end; at++ {
		for at < end && isBlank(text[at]) && (text[at] != '\t' || r.separator != '\t') {
			at++
		}
		start, inside := at, ""
		if at < end && text[at] == '"' {
			if at = closingQuote(text, at+1); at < 0 {
				return 0, false
			}
			if inside, at = text[start+1:at], at+1; at > end {
				lines, end = lines+strings.Count(inside, "\n"), lineEnd(text, at)
			}
		}
		afterQuote := at
		for at < end && text[at] != r.separator && (r.separator != ' ' || text[at] != '\t') {
			at++
		}
		whole := afterQuote > start && strings.TrimSpace(unpad(text[afterQuote:at])) == ""
		switch cell := strings.TrimSpace(unpad(text[start:at])); {
		case lines > mostQuotedLines, end > maxLine, !whole && strings.Contains(inside, "\n"):
			return 0, false
		case whole:
			r.cells = append(r.cells, strings.TrimSpace(strings.ReplaceAll(inside, `""`, `"`)))
		case cell != "" || r.separator != ' ':
			r.cells = append(r.cells, cell)
		}
	}
	return end, true
}

// closingQuote returns the index of the first quote from an index on that is not doubled, or -1.
func closingQuote(text string, from int) int {
	for {
		i := strings.IndexByte(text[from:], '"')
		if i < 0 {
			return -1
		}
		if from += i + 1; from == len(text) || text[from] != '"' {
			return from - 1
		}
		from++
	}
}

// filled returns a row without the empty cells at its end.
func filled(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func firstFilled(cells []string) string {
	for _, cell := range cells {
		if cell != "" {
			return cell
		}
	}
	return ""
}

// isComment tells the start of a comment from a spreadsheet's error value, such as #DIV/0! or #N/A.
func isComment(text string) bool {
	if text == "" || text[0] != '#' {
		return text != "" && (text[0] == '%' || strings.HasPrefix(text, "//"))
	}
	return text != "#N/A" && (len(text) < len("#NUM!") || strings.Contains(text, " ") || !strings.ContainsAny(text[len(text)-1:], "!?"))
}

// isSummary knows the labels of rows that a spreadsheet adds up, whose numbers may pass for a place.
func isSummary(label string) bool {
	return label != "" && unicode.IsLetter(rune(label[0])) && slices.ContainsFunc([]string{
		"total", "totals", "subtotal", "grand total", "sum", "average", "mean", "median", "minimum", "maximum", "summe", "gesamt", "mittelwert",
	}, func(known string) bool { return strings.EqualFold(strings.TrimSuffix(label, ":"), known) })
}
