package table

import (
	"errors"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/internal/textfile"
)

// The faults of a cell. Each follows "is", or its quoted text.
var (
	ErrNumber = errors.New("not a number; write it as -1234.5")
	ErrComma  = errors.New("ambiguous, since its comma may mark decimals or thousands; write it with a decimal point")
)

// Number reads a decimal number, whose thousands may be grouped. It may be NaN, but is not infinite. mark is the decimal mark of the numbers
// around it, or 0 if they show none. The result is doubtful if, as in 1,234, only that mark makes a point or a comma one that groups thousands.
func Number(text string, mark byte) (v float64, doubtful bool, err error) {
	if mark == '.' && strings.IndexByte(text, ',') < 0 || mark == ',' && strings.IndexByte(text, '.') < 0 {
		if v, ok := plainNumber(text); ok {
			return v, false, nil
		}
	}
	if plain, group := ungroup(text); group != 0 {
		switch lone := isLone(text, plain, group); {
		case !lone:
			text = plain
		case mark == 0 && group == ',':
			return 0, false, ErrComma
		case mark != 0 && group != rune(mark):
			text, doubtful = plain, true
		}
	}
	v, ok := plainNumber(text)
	switch {
	case ok:
		return v, doubtful, nil
	case !utf8.ValidString(text):
		return 0, false, textfile.ErrEncoding
	}
	return 0, false, ErrNumber
}

func plainNumber(text string) (float64, bool) {
	if text == "" || len(text) > 2 && (text[1]|0x20 == 'x' || text[2]|0x20 == 'x') || text[len(text)-1] == ',' {
		return 0, false
	}
	v, ok := textfile.Number(text)
	return v, ok && !math.IsInf(v, 0)
}

// ungroup takes out the first mark of a number wherever it stands, if it divides the whole part into threes. Otherwise it returns no mark.
func ungroup(text string) (plain string, mark rune) {
	first := strings.IndexAny(text, ".,'’ \u00a0\u202f")
	if first < 0 {
		return text, 0
	}
	if head := strings.TrimLeft(text[:first], "+-−"); len(head) == 0 || len(head) > 3 || head[0] == '0' {
		return text, 0
	}
	mark, _ = utf8.DecodeRuneInString(text[first:])
	groups := strings.Split(text, string(mark))
	for i, group := range groups[1:] {
		rest := strings.TrimLeft(group, digits)
		if len(group)-len(rest) != 3 || rest != "" && (i < len(groups)-2 || rest[0] != '.' && rest[0] != ',') {
			return text, 0
		}
	}
	return strings.Join(groups, ""), mark
}

// isLone reports whether the mark that ungroup took out could as well be a decimal mark.
func isLone(text, plain string, mark rune) bool {
	return (mark == '.' || mark == ',') && len(text) == len(plain)+1 && !strings.ContainsAny(plain, ".,")
}

// shownMark returns the decimal mark that a number proves, or 0.
func shownMark(text string) byte {
	plain, group := ungroup(text)
	switch _, ok := plainNumber(plain); {
	case !ok, isLone(text, plain, group):
	case group == ',', group != '.' && strings.Contains(plain, "."):
		return '.'
	case group == '.', strings.Contains(plain, ","):
		return ','
	}
	return 0
}

// decimalMarks returns the decimal mark of each column: the one that its first numbers show, or else that of the wanted columns.
func (h *Header) decimalMarks(wanted []int) []byte {
	points, allPoints := make([]int, len(h.Columns)), 0 // how many more numbers show a point than a comma
	commasEverywhere := h.Separator != ','
	for cells := range h.Sample() {
		for _, i := range wanted {
			if i < 0 || i >= min(len(cells), len(points)) {
				continue
			}
			switch shownMark(cells[i]) {
			case '.':
				points[i], allPoints = points[i]+1, allPoints+1
			case ',':
				points[i], allPoints = points[i]-1, allPoints-1
			default:
				_, isNumber := plainNumber(cells[i])
				commasEverywhere = commasEverywhere && (!isNumber || strings.Contains(cells[i], ","))
			}
		}
	}
	marks := make([]byte, len(points))
	for i, lead := range points {
		if lead == 0 {
			lead = allPoints
		}
		if lead > 0 {
			marks[i] = '.'
		} else if lead < 0 || commasEverywhere {
			marks[i] = ','
		}
	}
	return marks
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		_, ok := plainNumber(cell)
		if plain, group := ungroup(cell); !ok && group != 0 && !isCommaList(cell, group) {
			_, ok = plainNumber(plain)
		}
		if ok {
			count++
		}
	}
	return count
}

// isCommaList reports whether a cell such as 100,200,300 may be a row that was split at the wrong separator.
func isCommaList(cell string, group rune) bool { return group == ',' && !strings.Contains(cell, ".") }

// CutUnit returns a length such as "1.2 km" without its unit, and the metres in that. It reports whether there is a unit; an unknown one has 0.
func CutUnit(text string) (number string, metres float64, found bool) {
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	return strings.TrimSpace(number), lengthUnit(strings.ToLower(text[len(number):])), len(number) < len(text)
}
