//go:build windows || (cgo && (linux || darwin))

package meshopt

import (
	"sync"

	"github.com/ebitengine/purego"
)

// load opens the library once. It stays open, as the system's loader would keep it.
var load = sync.OnceValues(func() (*library, error) {
	find, err := open()
	if err != nil {
		return nil, err
	}
	return &library{
		decoders: bind[func(*byte, uintptr, uintptr, *byte, uintptr) int32](find, map[string]string{
			"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence",
		}),
		filters: bind[func(*byte, uintptr, uintptr)](find, map[string]string{
			"OCTAHEDRAL": "FilterOct", "QUATERNION": "FilterQuat", "EXPONENTIAL": "FilterExp", "COLOR": "FilterColor",
		}),
	}, nil
})

// bind returns those of the named functions that the library has.
func bind[F any](find func(symbol string) (uintptr, error), names map[string]string) map[string]F {
	bound := map[string]F{}
	for key, name := range names {
		if address, err := find("meshopt_decode" + name); err == nil {
			var function F
			purego.RegisterFunc(&function, address)
			bound[key] = function
		}
	}
	return bound
}
