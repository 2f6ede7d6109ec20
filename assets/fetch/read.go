package fetch

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// maxBytes is the size of the largest file that is read, after decompression.
const maxBytes = 1 << 30

// A compressed file may grow to freeBytes, and by maxRatio for each of its own bytes.
// Real tiles and their JSON shrink by less than 50 to 1; a bomb by 1,000 or more.
const (
	freeBytes = 32 << 20
	maxRatio  = 100
)

var (
	errTooLarge = fmt.Errorf("the file passes the limit of %d GiB; divide it into smaller ones", maxBytes>>30)
	errBomb     = fmt.Errorf("the compressed data grows past the limit of %d MiB plus %d times its size", freeBytes>>20, maxRatio)
)

func inflatedLimit(compressed uint64) int64 {
	return int64(min(freeBytes+maxRatio*min(compressed, maxBytes), maxBytes))
}

// readAtMost reads to the end, or fails with errTooLarge. On an error it returns what it got.
func readAtMost(r io.Reader, expected, limit int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, max(expected, 0)+bytes.MinRead))
	n, err := buffer.ReadFrom(io.LimitReader(r, limit+1))
	if n > limit {
		return nil, errTooLarge
	}
	return buffer.Bytes(), err
}

// inflate undoes gzip, which is told by content since files and servers often do not
// say. A server may also compress a file that is compressed already.
func inflate(data []byte) ([]byte, error) {
	limit := inflatedLimit(uint64(len(data)))
	for layer := 0; layer < 2 && bytes.HasPrefix(data, []byte("\x1f\x8b\x08")); layer++ {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			// The last four bytes give the size, unless the file is cut off or lies.
			size := int64(binary.LittleEndian.Uint32(data[len(data)-4:]))
			data, err = readAtMost(r, min(size, 20*int64(len(data)), limit), limit)
		}
		if errors.Is(err, errTooLarge) {
			return nil, errBomb
		} else if err != nil {
			return nil, fmt.Errorf("the gzip data is damaged or cut off (%w)", err)
		}
	}
	return data, nil
}

// openFile opens a regular file. Its errors leave out the path.
func openFile(path string) (*os.File, int64, error) {
	info, err := os.Stat(path) // before opening, which blocks on a pipe
	if err == nil && !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is a folder, device or pipe, not a regular file")
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, 0, inner.Err
	} else if err != nil {
		return nil, 0, err
	}
	return file, info.Size(), nil
}

func readFile(path string) ([]byte, error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if size > maxBytes {
		return nil, errTooLarge
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, err
}
