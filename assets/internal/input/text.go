package input

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// AsVersion1 returns decoded text with the letters that a save of version 1 has in the names of its
// nodes. That release read whatever was not UTF-8 as Windows-1252.
func AsVersion1(text []byte) []byte {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a letter
	}
	return text
}
