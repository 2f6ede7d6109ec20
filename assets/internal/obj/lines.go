package obj

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/textfile"
)

// lines yields the statements of an OBJ or MTL file.
type lines struct {
	text    []byte // what has not been read
	number  int    // of the line on which the statement starts
	read    int    // lines so far
	keyword []byte // in lower case
	rest    []byte // the statement after its keyword
	joined  []byte
	words   [][]byte
}

func newLines(text []byte) *lines { return &lines{text: text} }

// next moves to the next statement, and reports whether there is one.
func (l *lines) next() bool {
	for len(l.text) > 0 {
		line := l.line()
		l.number = l.read
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		if line[len(line)-1] == '\\' {
			line = l.join(line)
		}
		l.keyword = l.keyword[:0]
		for ; len(line) > 0 && line[0] > ' '; line = line[1:] {
			c := line[0]
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			l.keyword = append(l.keyword, c)
		}
		l.rest = line
		return true
	}
	return false
}

// line returns the next line, trimmed. It may end in LF, CRLF or CR.
func (l *lines) line() []byte {
	text, end := l.text, lineEnd(l.text)
	skip := min(end+1, len(text))
	if skip < len(text) && text[end] == '\r' && text[skip] == '\n' {
		skip++
	}
	l.text = text[skip:]
	l.read++
	line := bytes.TrimSpace(text[:end])
	if len(line) > 0 && line[0] == 0xEF { // where two files were joined
		line = bytes.TrimPrefix(line, []byte("\uFEFF"))
	}
	return line
}

// lineEnd returns the index of the first CR or LF, or the length. It looks only so far at a time, since one of the two may never come.
func lineEnd(text []byte) int {
	const window = 256
	for at := 0; at < len(text); at += window {
		part := text[at:min(at+window, len(text))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return at + cr
		} else if end >= 0 {
			return at + end
		}
	}
	return len(text)
}

// join appends the lines that a backslash continues, unless it ends a comment.
func (l *lines) join(line []byte) []byte {
	l.joined = l.joined[:0]
	for bytes.HasSuffix(line, []byte{'\\'}) && bytes.IndexByte(line, '#') < 0 {
		l.joined = append(append(l.joined, line[:len(line)-1]...), ' ')
		line = l.line()
	}
	l.joined = append(l.joined, line...)
	return l.joined
}

// fields returns the words after the keyword, up to any comment.
func (l *lines) fields() [][]byte {
	l.words = l.words[:0]
	for i, rest := 0, l.rest; i < len(rest) && rest[i] != '#'; {
		start := i
		// In "1.#INF", which is how Windows prints infinity, "#" starts no comment.
		for i < len(rest) && rest[i] > ' ' && (rest[i] != '#' || rest[i-1] == '.') {
			i++
		}
		if i > start {
			l.words = append(l.words, rest[start:i])
		} else {
			i++
		}
	}
	return l.words
}

// name returns all after the keyword, since names may hold spaces and "#".
func (l *lines) name() string { return string(bytes.TrimSpace(l.rest)) }

// uncommented returns a name without what may be a comment after it.
func uncommented(name string) string {
	for i := 1; i < len(name); i++ {
		if name[i] == '#' && name[i-1] <= ' ' {
			return strings.TrimSpace(name[:i])
		}
	}
	return name
}

// number parses a coordinate. Exporters that follow the locale write a decimal comma.
func number(word []byte, job *draft.Job) (float64, error) {
	x, ok := textfile.Number(string(word))
	if !ok || !draft.InRange(x) {
		return 0, fmt.Errorf("%s is not a finite number within ±%g; mend the value or export the model again", textfile.Quote(string(word)), draft.MaxCoordinate)
	}
	if bytes.IndexByte(word, ',') >= 0 {
		job.Warn("Commas in numbers are read as decimal points.")
	}
	return x, nil
}
