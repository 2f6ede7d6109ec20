package meshopt

import (
	"errors"
	"fmt"
	"sync"

	"example.com/farplane/internal/native"
)

// ErrMissing is wrapped by the error of a system that lacks the library, or of a build that cannot open one.
var ErrMissing = errors.New("meshopt compression needs the meshoptimizer library")

var packages = native.Packages{Apt: "libmeshoptimizer-dev", Otherwise: "install it as a shared library"}

// library holds the functions of meshoptimizer, by the names that glTF gives
// their modes and filters. An old library lacks some.
type library struct {
	decoders map[string]decoder
	filters  map[string]filter
}

type (
	decoder func(out *byte, count, stride uintptr, in *byte, size uintptr) int32
	filter  func(data *byte, count, stride uintptr)
)

// load opens the library once. It stays open, as the system's loader would keep it.
var load = sync.OnceValues(func() (*library, error) {
	lib, found := native.Open("libmeshoptimizer.so", "libmeshoptimizer.so.2d", "meshoptimizer.dll",
		"libmeshoptimizer.dylib", "/usr/local/lib/libmeshoptimizer.dylib", "/opt/homebrew/lib/libmeshoptimizer.dylib")
	if !found {
		return nil, fmt.Errorf("%w; %s", ErrMissing, packages.AdviceToOpen())
	}
	return &library{
		decoders: bind[decoder](lib, map[string]string{"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}),
		filters: bind[filter](lib, map[string]string{
			"OCTAHEDRAL": "FilterOct", "QUATERNION": "FilterQuat", "EXPONENTIAL": "FilterExp", "COLOR": "FilterColor",
		}),
	}, nil
})

// bind returns those of the named functions that the library has.
func bind[F decoder | filter](lib native.Library, names map[string]string) map[string]F {
	bound := map[string]F{}
	for key, name := range names {
		if function := new(F); lib.Bind(function, "meshopt_decode"+name) {
			bound[key] = *function
		}
	}
	return bound
}
