package geojson

import "bytes"

// makeStrict rewrites in place, keeping every offset, what other readers of GeoJSON take and package json
// does not: NaN and Infinity as Python writes them, comments, a comma after the last element, and a tab in a string.
func makeStrict(text []byte) {
	comma := -1 // the last one, while only blanks have followed it
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case ' ', '\t', '\r', '\n':
			continue
		case ',':
			comma = i
			continue
		case '/':
			i += max(blank(text[i:i+commentLength(text[i:])])-1, 0)
			continue
		case ']', '}':
			if comma >= 0 {
				text[comma] = ' '
			}
		case '"':
			i = endOfString(text, i)
		case 'N', 'I', '-':
			for _, word := range [...]string{"NaN", "Infinity", "-Infinity"} {
				if bytes.HasPrefix(text[i:], []byte(word)) {
					blank(text[i : i+len(word)])
					i += copy(text[i:], `""`) - 1
				}
			}
		}
		comma = -1
	}
}

func endOfString(text []byte, i int) int {
	for i++; i < len(text) && text[i] != '"'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '\t':
			text[i] = ' '
		}
	}
	return i
}

// commentLength returns 0 if the text does not start with a comment. One that is not closed runs to the end.
func commentLength(text []byte) int {
	for _, marks := range [...][2]string{{"//", "\n"}, {"/*", "*/"}} {
		if rest, found := bytes.CutPrefix(text, []byte(marks[0])); found {
			_, after, _ := bytes.Cut(rest, []byte(marks[1]))
			return len(text) - len(after)
		}
	}
	return 0
}

// blank keeps the ends of lines, and returns the length.
func blank(text []byte) int {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
	return len(text)
}
