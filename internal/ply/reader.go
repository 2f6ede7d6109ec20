package ply

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/internal/textfile"
)

const (
	maxLineBytes = 1 << 20
	maxList      = 100_000_000 // a whole mesh may be one list of strips
)

// The errors after which the records so far are still good.
var (
	ErrCutOff    = errors.New("the file is cut off")
	ErrBadRecord = errors.New("a record has too few values, or one that is not a number") // and so are those that follow
)

// Reader reads the records of a file in order.
type Reader struct {
	Header
	// Values has the last record's value for each property, and Lists has the items of those that are lists.
	Values []float64
	Lists  [][]float64

	in                *bufio.Reader
	binary, bigEndian bool
	line              int
	lineEnd           byte
	unended           bool  // the file stops in the last line that was read
	left              int64 // records that the header promises and that have not been read
	offset, start     int64 // of what is next, and of the last record
}

// NewReader reads the header. Its errors do not name the file.
func NewReader(in io.Reader) (*Reader, error) {
	r := &Reader{in: bufio.NewReaderSize(in, maxLineBytes)}
	return r, r.readHeader()
}

// Offset returns how many bytes have been read.
func (r *Reader) Offset() int64 { return r.offset }

// Place says where the last record is, as a line or as a byte.
func (r *Reader) Place() string {
	if r.binary {
		return fmt.Sprint("byte ", r.start)
	}
	return fmt.Sprint("line ", r.line)
}

// Skip passes over all the records of an element.
func (r *Reader) Skip(e *Element) error {
	for i := int64(0); i < e.Count && len(e.Properties) > 0; i++ {
		if err := r.Next(e); err != nil && !errors.Is(err, ErrBadRecord) {
			return err
		}
	}
	return nil
}

// Next reads one record, which must be of the element that the file has come to.
func (r *Reader) Next(e *Element) error {
	for len(r.Values) < len(e.Properties) {
		r.Values, r.Lists = append(r.Values, 0), append(r.Lists, nil)
	}
	r.start = r.offset
	switch {
	case !r.binary:
		return r.nextText(e)
	case e.size == 0:
		return r.nextWithLists(e)
	}
	data, err := r.take(e.size)
	for i := 0; err == nil && i < len(e.Properties); i++ {
		t := e.Properties[i].Type
		r.Values[i], data = r.decode(t, data), data[t.Size():]
	}
	return err
}

func (r *Reader) take(n int) ([]byte, error) {
	data, err := r.in.Peek(n)
	if errors.Is(err, io.EOF) {
		return nil, ErrCutOff
	}
	n, _ = r.in.Discard(len(data))
	r.offset += int64(n)
	return data, err
}

func (r *Reader) decode(t scalar.Type, data []byte) float64 {
	if r.bigEndian {
		var swapped [8]byte
		data = swapped[:copy(swapped[:], data[:t.Size()])]
		slices.Reverse(data)
	}
	return t.Decode(data)
}

func (r *Reader) nextWithLists(e *Element) error {
	err := r.fill(e, func(t scalar.Type) (float64, error) {
		data, err := r.take(t.Size())
		if err != nil {
			return 0, err
		}
		return r.decode(t, data), nil
	})
	if errors.Is(err, ErrBadRecord) { // without its length, the next record cannot be found
		return fmt.Errorf("%s: a list has a bad length, so the file is damaged or its header is wrong; export it again", r.Place())
	}
	return err
}

func (r *Reader) nextText(e *Element) error {
	line, err := r.readLine()
	if err != nil {
		return err
	}
	if r.left--; r.unended && r.left > 0 { // its last number may have lost digits
		return ErrCutOff
	}
	return r.fill(e, func(scalar.Type) (float64, error) {
		start := 0
		for start < len(line) && line[start] <= ' ' {
			start++
		}
		end := start
		for end < len(line) && line[end] > ' ' {
			end++
		}
		word := line[start:end]
		line = line[end:]
		if v, ok := textfile.Number(string(word)); ok {
			return v, nil
		}
		return 0, ErrBadRecord
	})
}

// fill reads a record's values one at a time, so that a list takes only as much memory as the file pays for.
func (r *Reader) fill(e *Element, next func(scalar.Type) (float64, error)) (err error) {
	for i, p := range e.Properties {
		if r.Values[i], err = next(cmp.Or(p.Length, p.Type)); err != nil {
			return err
		}
		if p.Length == 0 {
			continue
		}
		if !(r.Values[i] >= 0 && r.Values[i] <= maxList) {
			return ErrBadRecord
		}
		r.Lists[i] = r.Lists[i][:0]
		for range int(r.Values[i]) {
			item, err := next(p.Type)
			if err != nil {
				return err
			}
			r.Lists[i] = append(r.Lists[i], item)
		}
	}
	return nil
}

// readLine returns the next line that is not empty, trimmed.
func (r *Reader) readLine() ([]byte, error) {
	for {
		line, err := r.in.ReadSlice(r.lineEnd)
		r.line, r.offset, r.unended = r.line+1, r.offset+int64(len(line)), err != nil
		switch line = bytes.TrimSpace(line); {
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, fmt.Errorf("line %d is longer than 1 MiB; put each record on a line of its own", r.line)
		case len(line) > 0:
			return line, nil
		case errors.Is(err, io.EOF):
			return nil, ErrCutOff
		case err != nil:
			return nil, err
		}
	}
}
