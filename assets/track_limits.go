package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/farplane/internal/textfile"
)

const (
	maxTrackBytes int64 = 2 << 30
	maxTrackFixes       = 20_000_000
)

func (b *trackBuilder) checkCount(line, points int) error {
	if points > b.maxFixes {
		return b.errorf(line, "a track may have at most %d points; split the file", b.maxFixes)
	}
	return nil
}

// countGPXPoints refuses a file with too many. It streams the file, which is far quicker than parsing it.
func (b *trackBuilder) countGPXPoints(file *io.SectionReader) error {
	counts, err := b.countStrings(file, "<trkpt", "<rtept", "<wpt")
	if err != nil {
		return err
	}
	b.expected = counts[0] + counts[1]
	return b.checkCount(1, b.expected+counts[2])
}

// countTablePoints is countGPXPoints for a table. Only one with more lines than the limit is split into rows.
func (b *trackBuilder) countTablePoints(file *io.SectionReader) error {
	counts, err := b.countStrings(file, "\n", "\r")
	if lines := max(counts[0], counts[1]) + 1; err != nil || lines <= b.maxFixes {
		b.expected = lines
		return err
	}
	r := newCSVTrackReader(file, &trackBuilder{path: b.path}) // its warnings are given when the file is read
	h, err := r.findHeader()
	if err != nil {
		return err
	}
	for column := h.positionColumn(); err == nil && r.rows.Next(); {
		if h.layout.holdsPoint(r.rows.First()) && strings.ContainsAny(r.rows.Cell(column), "0123456789") {
			b.expected++
		}
		if err = b.checkCount(r.rows.Line, b.expected); err == nil {
			err = b.stopped()
		}
	}
	return err
}

// countStrings returns how often each of some short strings is in a file's text.
func (b *trackBuilder) countStrings(file *io.SectionReader, wanted ...string) ([]int, error) {
	const overlap = 8 // so that one may lie across two chunks
	counts, chunk := make([]int, len(wanted)), make([]byte, overlap+min(1<<20, file.Size()+1))
	for text := textfile.NewReader(rewound(file)); ; copy(chunk, chunk[len(chunk)-overlap:]) {
		n, err := io.ReadFull(text, chunk[overlap:])
		for i, s := range wanted {
			counts[i] += bytes.Count(chunk[overlap+1-len(s):overlap+n], []byte(s))
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return counts, nil
		} else if err != nil {
			return counts, fmt.Errorf("%s: %w", b.path, err)
		} else if err := b.stopped(); err != nil {
			return counts, err
		}
	}
}

func rewound(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }
