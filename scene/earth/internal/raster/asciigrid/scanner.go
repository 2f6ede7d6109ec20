package asciigrid

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"math"
	"strings"

	"example.com/farplane/internal/textfile"
)

// scanner reads words, and counts lines. A whole grid may be on one line.
type scanner struct {
	*bufio.Scanner
	line         int // of the present word, from 1
	afterCR      bool
	point, comma int // the first lines with such a mark in a number, or 0
}

func newScanner(r io.Reader) *scanner {
	s := &scanner{Scanner: bufio.NewScanner(textfile.NewReader(r)), line: 1}
	s.Buffer(make([]byte, 1<<16), 0)
	s.Split(s.split)
	return s
}

func isSpace(c byte) bool {
	const endOfFile = 0x1a // as DOS marks it
	return c == ' ' || c >= '\t' && c <= '\r' || c == endOfFile
}

func (s *scanner) split(data []byte, atEOF bool) (advance int, word []byte, err error) {
	start := 0
	for ; start < len(data) && isSpace(data[start]); start++ {
		if data[start] == '\r' || data[start] == '\n' && !s.afterCR {
			s.line++
		}
		s.afterCR = data[start] == '\r'
	}
	end := start
	for end < len(data) && !isSpace(data[end]) {
		end++
	}
	if end == start || end == len(data) && !atEOF {
		return start, nil, nil
	}
	s.afterCR = false
	return end, data[start:end], nil
}

// number returns the present word as a number. The words that programs write for a missing one are NaN.
func (s *scanner) number() (float64, bool) {
	word := s.Bytes()
	if bytes.IndexByte(word, '.') >= 0 {
		s.point = cmp.Or(s.point, s.line)
	} else if bytes.IndexByte(word, ',') >= 0 {
		s.comma = cmp.Or(s.comma, s.line)
	}
	if value, ok := textfile.Number(string(word)); ok {
		return value, true
	}
	switch strings.ToLower(string(word)) {
	case "-nan", "-nan(ind)", "1.#qnan", "-1.#ind", "na", "null", "*":
		return math.NaN(), true
	}
	return 0, false
}
