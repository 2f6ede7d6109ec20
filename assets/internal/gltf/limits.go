package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// An object of the JSON can take 200 bytes in memory and only 3 in the file. A real one takes at least 10.
const (
	freeObjects    = 100_000
	bytesPerObject = 8
	maxObjects     = 5_000_000
)

// checkSize refuses JSON that would take far more memory than its size.
func checkSize(text []byte) error {
	limit := min(freeObjects+len(text)/bytesPerObject, maxObjects)
	if bytes.Count(text, []byte{'{'}) > limit {
		return fmt.Errorf("the JSON passes the limit of %d objects for %d bytes; remove empty ones, or divide the model into several files", limit, len(text))
	}
	if bytes.Count(text, []byte{','}) <= limit {
		return nil
	}
	// Package json makes room for every entry of a list, even one of the wrong type.
	var lists struct {
		Nodes, Materials, Accessors, BufferViews, Textures []anyObject
		Meshes                                             []struct{ Primitives []anyObject }
	}
	return json.Unmarshal(text, &lists)
}

// anyObject takes no memory, and stops the decoder at a value that is not an object.
type anyObject struct{}

// UnmarshalJSON implements json.Unmarshaler.
func (*anyObject) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return &json.UnmarshalTypeError{Value: string(text[:min(len(text), 40)]), Type: reflect.TypeFor[anyObject]()}
	}
	return nil
}
