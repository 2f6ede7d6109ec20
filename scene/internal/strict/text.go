package strict

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/farplane/internal/textfile"
)

// plainText returns a file as UTF-8 that YAML can take, or the place of what it cannot.
func plainText(data []byte) ([]byte, error) {
	text := textfile.Decode(bytes.TrimPrefix(data, []byte("\uFEFF"))) // some tools add a second byte-order mark
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == utf8.RuneError && size == 1 || r == 0:
			return nil, placeAt(text, i).Errorf("this is not UTF-8 text; save the file as UTF-8, or if it is a model or a track, give it its usual extension")
		case unicode.IsControl(r) && !unicode.IsSpace(r):
			return nil, placeAt(text, i).Errorf("there is a control character, %U; remove it", r)
		}
		i += size
	}
	if bytes.Contains(text, []byte(`\`)) && json.Valid(text) {
		text = jsonEscape.ReplaceAllFunc(text, unescapeForYAML)
	}
	return text, nil
}

var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.`)

// unescapeForYAML writes out the escapes of JSON that YAML readers lack: "\/" and surrogate pairs.
func unescapeForYAML(escape []byte) []byte {
	var text string
	if len(escape) == 2 && escape[1] != '/' || json.Unmarshal([]byte(`"`+string(escape)+`"`), &text) != nil {
		return escape
	}
	return []byte(text)
}

func placeAt(text []byte, offset int) Place {
	before := text[:offset]
	return Place{bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1}
}

var (
	syntaxMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

// slips are the usual causes of a syntax error. The last group of each is where it lies.
var slips = [...]struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("(?m)^(```)"), "this is a fence of Markdown; remove the line"},
	{regexp.MustCompile(`(?m)^(<<<<<<< )`), "this is a conflict that a merge left; resolve it"},
	{regexp.MustCompile(`(?m)(?:^ *-?|:)(\x{a0})`), "this is a no-break space, as text copied from a web page has; type a plain one"},
	{regexp.MustCompile(`(?m)^ *(\t)`), "this line is indented with a tab; use spaces"},
	{regexp.MustCompile(`(?m)^ *(//)`), "a comment starts with #, not with //"},
}

// syntaxError turns an error of the YAML library into one with a place and a remedy.
func syntaxError(text []byte, err error) error {
	place, message := Place{1, 1}, err.Error()
	if part := syntaxMessage.FindStringSubmatch(message); part != nil {
		line, _ := strconv.Atoi(part[1]) // 0 if the message names none
		place.Line, message = max(line, 1), part[2]
	}
	if part := unknownAnchor.FindStringSubmatch(message); part != nil {
		place = placeAt(text, max(bytes.Index(text, []byte("*"+part[1])), 0))
		return place.Errorf("the alias *%.60s has no anchor; mark something above it with &%.60[1]s", part[1])
	}
	if strings.Contains(message, "exceeded max depth") {
		return place.Errorf("nested more than %d deep; flatten the hierarchy", MaxDepth)
	}
	for _, slip := range slips {
		// The library notices a fault up to a few lines after it, and may name the line before.
		if at := slip.pattern.FindSubmatchIndex(text); at != nil {
			if found := placeAt(text, at[2]); found.Line >= place.Line-2 && found.Line <= place.Line+2 {
				return found.Errorf("not valid YAML: %s", slip.advice)
			}
		}
	}
	return place.Errorf("not valid YAML: %.200s; from this line on, check the brackets, the quotes and the indentation", message)
}
