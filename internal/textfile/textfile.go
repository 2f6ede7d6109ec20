// Package textfile holds what the readers of text files share: decoding, lines, numbers and quoting.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is the cause of a fault in text that Decode leaves unreadable. It follows "is".
var ErrEncoding = errors.New("not in UTF-8, or in UTF-16 with a byte-order mark; save the file as UTF-8")

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode returns text without its byte-order mark, and as UTF-8 if that marks UTF-16. Other bytes are copied as they are.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), data) // the decoder replaces what is invalid, and never fails
	return text
}

// NewReader is Decode for a stream.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// ScanLines is a bufio.SplitFunc for lines that end in LF, CRLF or CR.
func ScanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// EndLinesInLF turns each CR that ends a line alone into LF, in place.
func EndLinesInLF(text []byte) []byte {
	for i, c := range text {
		if c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}

// Number is strconv.ParseFloat, but also takes a decimal comma and a typeset minus sign. It may return NaN or an infinity.
func Number(text string) (float64, bool) {
	if strings.IndexByte(text, ',') < 0 { // a failure of ParseFloat is slow
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			return v, true
		}
	}
	v, err := strconv.ParseFloat(strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1), 64)
	return v, err == nil
}

// Quote returns text from a file in a form that is short and safe to print.
func Quote(text string) string {
	if short := fmt.Sprintf("%.120s", text); short != text {
		text = short + "..."
	}
	return strconv.Quote(text)
}

// Place returns the line and the column of the byte before an offset, which is how package json gives a place.
func Place(text []byte, offset int64) string {
	before := text[:min(offset, int64(len(text)))]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte{'\n'})+1, len(before)-bytes.LastIndexByte(before, '\n')-1)
}
