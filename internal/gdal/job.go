package gdal

import (
	"bytes"
	"context"
	"encoding/gob"
	"unsafe"
)

// job is work that a child process does on a file. In and Out cross as gob, so their fields must be exported.
// An error crosses as its text.
type job[In, Out any] struct{ name string }

// jobs holds the child's side of each job. It is complete before init runs.
var jobs = map[string]func(w *worker, in []byte) ([]byte, error){}

// newJob must be called in the declaration of a package-level variable. work runs within call.
func newJob[In, Out any](name string, work func(*worker, In) (Out, error)) job[In, Out] {
	jobs[name] = func(w *worker, data []byte) ([]byte, error) {
		in, err := decode[In](data)
		if err != nil {
			return nil, err
		}
		out, err := work(w, in)
		if err != nil {
			return nil, err
		}
		return encode(out)
	}
	return job[In, Out]{name}
}

// run does the job on a file. If the context ends first, it returns at once, and the job goes on until it is done or the file is closed.
func (j job[In, Out]) run(ctx context.Context, f *file, in In) (out Out, err error) {
	data, err := encode(in)
	if err == nil {
		data, err = f.ask(ctx, j.name, data)
	}
	if err != nil {
		return out, err
	}
	return decode[Out](data)
}

// request and reply are what crosses the pipes.
type request struct {
	Job  string
	File uint64
	Path string
	In   []byte
}

type reply struct {
	Out      []byte
	Err      string
	Warnings []string
}

// envelope lets gob carry any value, even an empty struct or a nil pointer.
type envelope[T any] struct{ Value T }

func encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(envelope[T]{value})
	return data.Bytes(), err
}

func decode[T any](data []byte) (T, error) {
	var e envelope[T]
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&e)
	return e.Value, err
}

// packed is a slice that crosses as its memory, which is many times faster than gob's own way.
type packed[T float32 | float64] []T

func (p packed[T]) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(p))), len(p)*int(unsafe.Sizeof(T(0))))
}

func (p packed[T]) GobEncode() ([]byte, error) { return p.bytes(), nil }

func (p *packed[T]) GobDecode(data []byte) error {
	*p = make(packed[T], len(data)/int(unsafe.Sizeof(T(0))))
	copy(p.bytes(), data)
	return nil
}
