// Package draco decodes Draco meshes and point clouds with Google's library.
//
// The library is C++, so it is linked only under the build tag "draco", with cgo.
// Other builds compile, and Decode then fails with ErrMissing.
package draco

import "errors"

// ErrMissing is wrapped by the error of a build that has no Draco decoder.
var ErrMissing = errors.New("this build cannot decode Draco")

// Geometry is a decoded mesh or point cloud.
type Geometry struct {
	Count      int               // of vertices or points
	Indices    []uint32          // three for each triangle, each below Count; nil for a point cloud
	Attributes map[int]Attribute // by their unique ids
}

// Attribute holds Width numbers for each vertex. Quantized values have been
// restored, and integers are as stored, not normalized.
type Attribute struct {
	Width  int
	Values []float64
}

// Decode decodes a mesh or a point cloud. It refuses data that declares more than
// limit vertices and indices in all, before it allocates any. It is safe for concurrent use.
func Decode(data []byte, limit int) (*Geometry, error) { return decode(data, limit) }
