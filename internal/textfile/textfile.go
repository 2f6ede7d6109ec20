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
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is the cause of a fault in text that Decode leaves unreadable. It follows "is".
var ErrEncoding = errors.New("not in UTF-8, or in UTF-16 with a byte-order mark; save the file as UTF-8")

// ErrNotText is the fault of a file that has NULs among its letters once it is decoded.
var ErrNotText = errors.New("this is not text, or it is UTF-32, or UTF-16 with no byte-order mark; unpack or export the file, or save it as UTF-8")

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode returns text without its byte-order mark, and as UTF-8 if that marks UTF-16. Other bytes are copied as they are.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), data) // the decoder replaces what is invalid, and never fails
	return text
}

// NewReader is Decode for a stream.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, 1<<16), decoder()) // which alone reads 4 KiB at a time
}

// Unpad returns decoded text without a second byte-order mark, the NULs that loggers and exporters pad files with, and DOS's Ctrl-Z.
func Unpad(text []byte) []byte {
	return bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00\x1a")
}

// EndLinesInLF turns each CR that ends a line alone into LF, in place.
func EndLinesInLF(text []byte) []byte {
	for rest := text; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return text
		}
		if i+1 == len(rest) || rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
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

// Name returns a name from a file as UTF-8. Bytes that are not are spelled out, as in Z\xfcrich, so names that differ still do.
func Name(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// Place returns the line and the column of the byte before an offset, which is how package json gives a place.
func Place(text []byte, offset int64) string {
	before := text[:min(offset, int64(len(text)))]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte{'\n'})+1, len(before)-bytes.LastIndexByte(before, '\n')-1)
}
