package assets

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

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

// trackHeightUnit returns the metres in a unit, or 0 for an unknown one.
func trackHeightUnit(name string) float64 {
	switch name {
	case "m", "metre", "metres", "meter", "meters":
		return 1
	case "ft", "feet", "foot":
		return 0.3048
	case "km":
		return 1000
	case "cm":
		return 0.01
	case "mm":
		return 0.001
	}
	return 0
}

// parseHeight returns metres. A unit in the text overrides the given one. decimal is
// the decimal mark of the file's coordinates, or 0 if they have not shown one.
func (b *trackBuilder) parseHeight(line int, text string, unit float64, decimal byte) (float64, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	if len(number) < len(text) {
		unit = trackHeightUnit(strings.ToLower(text[len(number):]))
	}
	number = strings.TrimSpace(number)
	if mark := strings.IndexFunc(number, isThousandsMark); mark >= 0 && number[mark] != decimal {
		plain, grouped := ungroupThousands(number, mark)
		lone := strings.IndexFunc(number[mark+1:], isThousandsMark) < 0 && (number[mark] == '.' || number[mark] == ',')
		switch {
		case !grouped, lone && decimal == 0 && number[mark] == '.':
		case lone && decimal == 0:
			return 0, fmt.Errorf("the comma in height %s may mark decimals or thousands; write it with a decimal point", textfile.Quote(text))
		case lone:
			b.warn(line, "height %s is read as %s, since the coordinates have another decimal mark", text, plain)
			number = plain
		default:
			number = plain
		}
	} else if mark >= 0 && strings.LastIndexAny(number, ".,") > mark {
		number, _ = ungroupThousands(number, mark)
	}
	v, ok := parseTrackNumber(number)
	if !ok || unit == 0 {
		return 0, fmt.Errorf("height %s is not a number; write metres, as in 408.5, or leave it empty", textfile.Quote(text))
	}
	return v * unit, nil
}

func isThousandsMark(r rune) bool { return strings.ContainsRune(".,'’ \u00a0\u202f", r) }

// ungroupThousands takes out the mark that first stands at the given byte, if it
// parts the whole number into threes. Otherwise it returns number as it is.
func ungroupThousands(number string, first int) (plain string, ok bool) {
	const digits = "0123456789"
	groups := strings.Split(number, string([]rune(number[first:])[0]))
	if head := strings.TrimLeft(groups[0], "+-−"); len(head) == 0 || len(head) > 3 || head[0] == '0' {
		return number, false
	}
	for i, group := range groups[1:] {
		rest := strings.TrimLeft(group, digits)
		if len(group)-len(rest) != 3 || rest != "" && (i < len(groups)-2 || rest[0] != '.' && rest[0] != ',') {
			return number, false
		}
	}
	return strings.Join(groups, ""), true
}
