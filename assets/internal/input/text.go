// Package input holds what the readers of models and of tracks share: decoding a
// file's text, counting its bad records, and telling how much of it has been read.
package input

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Text returns a model or a track as UTF-8 with no byte-order mark. The result may be part of raw.
// It keeps every encoding that docs/tracks.md promises. A new reader calls textfile.Decode instead.
func Text(raw []byte) []byte {
	text := raw
	if e := encodingOf(raw); e != nil {
		if decoded, err := e.NewDecoder().Bytes(raw); err == nil {
			text = decoded
		}
	}
	// Loggers pad their files with NUL, and DOS ended them with Ctrl-Z.
	return bytes.TrimRight(bytes.TrimLeft(text, "\ufeff"), "\x00\x1a")
}

// encodingOf returns nil for UTF-8. It trusts the bytes over an XML
// declaration, which editors leave as it was when they save in another encoding.
func encodingOf(raw []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(raw, []byte(prefix)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), len(raw) >= 4 && raw[1] == 0 && raw[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), len(raw) >= 4 && raw[0] == 0 && raw[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(raw):
		return nil
	case starts("\ufeff"):
		return unicode.UTF8
	}
	declaration := regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)`)
	if match := declaration.FindSubmatch(raw[:min(len(raw), 200)]); match != nil && !bytes.Contains(bytes.ToLower(match[1]), []byte("utf")) {
		if e, err := htmlindex.Get(string(match[1])); err == nil {
			return e
		}
	}
	return charmap.Windows1252
}
