package assets

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/internal/table"
	"example.com/farplane/internal/textfile"
)

// parseTrackNumber reads a finite decimal number, with a point or a comma.
func parseTrackNumber(text string) (float64, bool) {
	v, ok := textfile.Number(text)
	return v, ok && !math.IsNaN(v) && !math.IsInf(v, 0) && !strings.ContainsAny(text, "xX_")
}

// parseTrackAngle reads degrees: plain, or as in 47.5°, S 47.5 and 47°30'00"S.
// The hemispheres are the positive and the negative letter, "NS" or "EW".
func parseTrackAngle(what, text, hemispheres string) (float64, error) {
	if v, ok := parseTrackNumber(text); ok {
		return v, nil
	}
	rest, sign := strings.ToUpper(text), 1.0
	for _, mark := range []struct {
		text string
		sign float64
	}{{hemispheres[:1], 1}, {hemispheres[1:], -1}, {"-", -1}, {"−", -1}, {"+", 1}} {
		after, found := strings.CutPrefix(rest, mark.text)
		if !found && strings.Contains(hemispheres, mark.text) {
			after, found = strings.CutSuffix(rest, mark.text)
		}
		if found {
			rest, sign = after, mark.sign
			break
		}
	}
	if degrees, ok := parseSexagesimal(rest); ok {
		return sign * degrees, nil
	}
	if !utf8.ValidString(text) {
		return 0, fmt.Errorf("%s %s is %w", what, textfile.Quote(text), textfile.ErrEncoding)
	}
	return 0, fmt.Errorf("%s %s is not a number of degrees; write it as 47.3769 or -8.5417", what, textfile.Quote(text))
}

// parseSexagesimal reads unsigned degrees, then perhaps minutes, then perhaps seconds.
func parseSexagesimal(text string) (degrees float64, ok bool) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`°º'′’"″”:`, r) })
	for i, part := range parts {
		v, ok := parseTrackNumber(part)
		if !ok || i > 2 || strings.Trim(part, "0123456789.,") != "" || i > 0 && v >= 60 || i < len(parts)-1 && v != math.Floor(v) {
			return 0, false
		}
		degrees += v / math.Pow(60, float64(i))
	}
	return degrees, len(parts) > 0
}

// blankTrackValue reports whether text is one of the usual ways to give no value.
func blankTrackValue(text string) bool {
	if text == "" || len(text) > len("-nan(ind)") || text[len(text)-1]-'0' <= 9 {
		return text == ""
	}
	return slices.Contains([]string{"-", "--", "–", "—", "na", "n/a", "#n/a", "null", "nil", "none", "nan", "-nan", "-nan(ind)", `\n`}, strings.ToLower(text))
}

// parseHeight returns metres. A unit in the text overrides the given one. decimal is
// the decimal mark of the file's coordinates, or 0 if they have not shown one.
func (b *trackBuilder) parseHeight(line int, text string, unit float64, decimal byte) (float64, error) {
	number, named, found := table.CutUnit(text)
	if found {
		unit = named
	}
	v, doubtful, err := table.Number(number, decimal)
	switch {
	case err != nil:
		return 0, fmt.Errorf("height %s is %w", textfile.Quote(text), err)
	case unit == 0:
		return 0, fmt.Errorf("height %s is not a number in a known unit; write metres, as in 408.5, or leave it empty", textfile.Quote(text))
	case doubtful:
		b.warn(line, "height %s is read as %s, since the coordinates have another decimal mark", text, fmt.Sprint(v))
	}
	return v * unit, nil
}
