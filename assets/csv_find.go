package assets

import (
	"bytes"
	"encoding/csv"
	"slices"
	"unicode"

	"example.com/farplane/internal/textfile"
)

const (
	maxCSVTitleLines = 1000
	maxCSVLineBytes  = 1 << 20
	// A column is taken to hold both coordinates if one of its first cells does. Only a few columns are tried.
	pairSampleRows, maxPairSamples = 1000, 16
)

func newCSVReader(text []byte, delimiter rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.ReuseRecord = delimiter, -1, delimiter != '\t', true
	return r
}

// splitCSVLine takes stray quotes, such as a mark for seconds, as text.
func splitCSVLine(line []byte, delimiter rune) []string {
	r := newCSVReader(line, delimiter)
	r.LazyQuotes = true
	cells, _ := r.Read() // with lazy quotes only an empty line fails, and it has no cells
	return cells
}

// findCSVHeader returns the first line that names a latitude and a longitude, or else a column with both,
// or else an easting and a northing.
// Spaces are tried as the delimiter last, since a title is parted by them too.
func findCSVHeader(text []byte, b *trackBuilder, layouts []logLayout) (*csvHeader, error) {
	if h := findDeclaredHeader(text, layouts); h != nil {
		return h, nil
	}
	var paired *csvHeader
	samples := 0
	for _, delimiters := range []string{",;\t|", " "} {
		for h := range csvHeaderCandidates(text, delimiters, layouts) {
			if h.located() {
				return h, nil
			}
			for i := 0; i < len(h.roles) && paired == nil && samples < maxPairSamples; i++ {
				if h.roles[i] != csvPair {
					continue
				}
				if samples++; holdsPairs(text[h.end:], h.delimiter, i) {
					paired = h
				} else {
					h.roles[i] = csvOther
				}
			}
		}
	}
	if paired != nil {
		return paired, nil
	}
	for h := range csvHeaderCandidates(text, ",;\t| ", nil) {
		if h.takeAsProjected() {
			return h, b.findProjection(h)
		}
	}
	first := bytes.TrimLeftFunc(text, unicode.IsSpace)
	line := 1 + bytes.Count(text[:len(text)-len(first)], []byte{'\n'})
	first, _, _ = bytes.Cut(first, []byte{'\n'})
	return nil, b.errorf(line, "no row names a latitude and a longitude column, and bare numbers do not say which is which; "+
		"the file starts with %s, and needs a header such as lat,lon,height,time", textfile.Quote(string(bytes.TrimSpace(first))))
}

// csvHeaderCandidates yields each of the first lines as a header, once for each delimiter.
func csvHeaderCandidates(text []byte, delimiters string, layouts []logLayout) func(func(*csvHeader) bool) {
	return func(yield func(*csvHeader) bool) {
		line, end := 0, 0
		for row := range bytes.Lines(text) {
			if line, end = line+1, end+len(row); line > maxCSVTitleLines+1 || end > 2*maxCSVLineBytes {
				return
			}
			for _, record := range [][]byte{wrappedCSVRecord(text[end-len(row):], len(row)), row} {
				lines := bytes.Count(bytes.TrimSuffix(record, []byte{'\n'}), []byte{'\n'})
				for _, delimiter := range delimiters {
					h := newCSVHeader(splitCSVLine(bytes.TrimLeft(record, "#% "), delimiter), layouts) // it may be written as a comment
					if h.line, h.end, h.delimiter = line+lines, end-len(row)+len(record), delimiter; !yield(h) {
						return
					}
				}
			}
		}
	}
}

// findDeclaredHeader returns the header of a log that starts by declaring its kinds of record, or nil.
func findDeclaredHeader(text []byte, layouts []logLayout) *csvHeader {
	for i, l := range layouts {
		start := []byte(l.declaration + ",")
		if l.declaration == "" || !bytes.HasPrefix(bytes.TrimSpace(text), start) {
			continue
		}
		line, end := 0, 0
		for row := range bytes.Lines(text) {
			if line, end = line+1, end+len(row); bytes.HasPrefix(row, start) {
				if h := newCSVHeader(splitCSVLine(row, ','), layouts[i:i+1]); h.layout.declaration != "" {
					h.line, h.end, h.delimiter = line, end, ','
					return h
				}
			}
		}
	}
	return nil
}

func holdsPairs(body []byte, delimiter rune, column int) bool {
	rows := 0
	for row := range bytes.Lines(body[:min(len(body), maxCSVLineBytes)]) {
		if cells := splitCSVLine(row, delimiter); column < len(cells) {
			if first, second, _, ok := splitPair(cells[column]); ok && !slices.ContainsFunc([]string{first, second}, notAnAngle) {
				return true
			}
		}
		if rows++; rows == pairSampleRows {
			break
		}
	}
	return false
}

func notAnAngle(text string) bool {
	_, north := parseTrackAngle("", text, "NS")
	_, east := parseTrackAngle("", text, "EW")
	return north != nil && east != nil
}

// wrappedCSVRecord returns the record that starts text if its first line, of the given
// length, ends inside quotes, as where a spreadsheet's cell holds a line break. Otherwise it returns nil.
func wrappedCSVRecord(text []byte, firstLine int) []byte {
	quotes, end := 0, 0
	for row := range bytes.Lines(text[:min(len(text), 4096)]) {
		quotes, end = quotes+bytes.Count(row, []byte{'"'}), end+len(row)
		if quotes%2 == 0 {
			if end > firstLine && row[len(row)-1] == '\n' {
				return text[:end]
			}
			break
		}
	}
	return nil
}
