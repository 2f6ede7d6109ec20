//go:build !draco || !cgo

package draco

// Available reports whether this build has the decoder.
const Available = false

func decode([]byte, int) (*Geometry, error) { return nil, missing() }
