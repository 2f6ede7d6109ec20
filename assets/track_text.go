package assets

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const maxTrackBytes int64 = 2 << 30

func readTrackFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var raw bytes.Buffer
	size := info.Size()
	if size <= maxTrackBytes {
		raw.Grow(int(size) + bytes.MinRead)
		if size, err = raw.ReadFrom(io.LimitReader(file, maxTrackBytes+1)); err != nil {
			return nil, err
		}
	}
	if size > maxTrackBytes {
		return nil, fmt.Errorf("%s: a track file may have at most 2 GiB; split it", path)
	}
	return raw.Bytes(), nil
}

// decodeTrackText returns UTF-8 whose lines end in LF or CRLF. It may reuse raw.
func decodeTrackText(raw []byte) []byte {
	text := raw
	if e := trackEncoding(raw); e != nil {
		if decoded, err := e.NewDecoder().Bytes(raw); err == nil {
			text = decoded
		}
	}
	// Loggers pad their files with NUL, and DOS ended them with Ctrl-Z.
	text = bytes.TrimRight(bytes.TrimLeft(text, "\ufeff"), "\x00\x1a")
	for i, c := range text {
		if c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}

// trackEncoding returns nil for UTF-8. It trusts the bytes over an XML
// declaration, which editors leave as it was when they save in another encoding.
func trackEncoding(raw []byte) encoding.Encoding {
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
