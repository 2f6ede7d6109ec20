package asciigrid

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"
)

// inMemory is how many cells are held in memory. Those of a larger grid go to a temporary file.
const inMemory = 1 << 22

// store is a list of cells. Once it is complete, it is safe for concurrent use.
type store struct {
	mu     sync.RWMutex
	recent []float32 // the cells after those in the file
	file   *os.File
	filed  int64
	named  bool // the file could not be removed while it was open
	closed bool
}

func bytesOf(cells []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), 4*len(cells))
}

// append adds a row. No row is divided between the file and memory.
func (s *store) append(row []float32) (err error) {
	if len(s.recent)+len(row) > inMemory {
		if s.file == nil {
			if s.file, err = os.CreateTemp("", "farplane-grid-"); err == nil {
				s.named = os.Remove(s.file.Name()) != nil
			}
		}
		if err == nil {
			_, err = s.file.Write(bytesOf(s.recent))
		}
		if err != nil {
			return fmt.Errorf(`a grid this large needs a temporary file (%w); make room, or convert it with "gdal_translate -of COG"`, err)
		}
		s.filed, s.recent = s.filed+int64(len(s.recent)), s.recent[:0]
	}
	s.recent = append(s.recent, row...)
	return nil
}

// read fills cells, which lie in one row, from an index on.
func (s *store) read(cells []float32, first int64) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	switch {
	case s.closed:
		return errors.New("it has been closed")
	case first >= s.filed:
		copy(cells, s.recent[first-s.filed:])
		return nil
	}
	_, err := s.file.ReadAt(bytesOf(cells), 4*first)
	return err
}

func (s *store) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		if _ = s.file.Close(); s.named { // nothing in it is wanted
			_ = os.Remove(s.file.Name())
		}
	}
	s.recent, s.file, s.closed = nil, nil, true
}
