package draft

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Text returns a text file as UTF-8 with no byte-order mark. It knows UTF-16
// with or without a mark, and takes what is not Unicode as Windows-1252.
func Text(data []byte) []byte {
	var from encoding.Encoding
	switch {
	case len(data) < 2:
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		if data = bytes.TrimPrefix(data, []byte("\uFEFF")); !utf8.Valid(data) {
			from = charmap.Windows1252
		}
	}
	if from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return bytes.TrimRight(data, "\x00\x1a") // padding, and the end-of-file mark of DOS
}
