package gdal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const maxWarnings = 10

// warnings keeps the first of each kind of GDAL's messages. Those that differ only in their numbers are of one kind.
type warnings struct {
	kept  []string // one more than is shown, to tell that there were more
	kinds []string
}

func (w *warnings) add(text string) {
	if len(w.kept) > maxWarnings {
		return
	}
	text = oneLine(text)
	kind := strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0")
	if text != "" && !slices.Contains(w.kinds, kind) {
		w.kept, w.kinds = append(w.kept, text), append(w.kinds, kind)
	}
}

func (w *warnings) sentences() (list []string) {
	for i, text := range w.kept {
		if i == maxWarnings {
			return append(list, "GDAL has more warnings about it; gdalinfo or ogrinfo lists them")
		}
		list = append(list, "GDAL warns: "+text)
	}
	return list
}

// oneLine makes a message, which may quote the file, short and safe to print.
func oneLine(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	return fmt.Sprintf("%.300s", strings.TrimRight(strings.Join(words, " "), "."))
}
