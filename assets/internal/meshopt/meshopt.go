// Package meshopt decodes the buffer views of glTF's meshopt extensions with the
// meshoptimizer library, which it opens when it is first needed.
package meshopt

import (
	"errors"
	"fmt"

	"example.com/farplane/internal/textfile"
)

// Available reports whether the library can be opened.
func Available() bool {
	_, err := load()
	return err == nil
}

// Decode returns count elements of stride bytes each.
func Decode(data []byte, mode, filter string, count, stride int) ([]byte, error) {
	filtered := filter != "" && filter != "NONE"
	if err := checkMode(mode, count, stride); err != nil {
		return nil, err
	}
	if filtered {
		if err := checkFilter(mode, filter, stride); err != nil {
			return nil, err
		}
	}
	if count == 0 || len(data) == 0 {
		return nil, errors.New("the compressed data is empty; compress the model again")
	}
	lib, err := load()
	if err != nil {
		return nil, err
	}
	const tooOld = "the installed meshoptimizer is too old for this data; install a newer one, or compress with EXT_meshopt_compression"
	if lib.decoders[mode] == nil || filtered && lib.filters[filter] == nil {
		return nil, errors.New(tooOld)
	}
	out := make([]byte, count*stride)
	const badHeader, attributesVersion1 = -1, 0xa1
	if code := lib.decoders[mode](&out[0], uintptr(count), uintptr(stride), &data[0], uintptr(len(data))); code == badHeader && data[0] == attributesVersion1 {
		return nil, errors.New(tooOld)
	} else if code != 0 {
		return nil, fmt.Errorf("the compressed data is damaged, or does not hold %d elements of %d bytes; copy or compress it again", count, stride)
	}
	if filtered {
		lib.filters[filter](&out[0], uintptr(count), uintptr(stride))
	}
	return out, nil
}

// checkMode and checkFilter hold what the library only asserts.
func checkMode(mode string, count, stride int) error {
	switch {
	case mode != "ATTRIBUTES" && mode != "TRIANGLES" && mode != "INDICES":
		return fmt.Errorf("mode %s is unknown; use ATTRIBUTES, TRIANGLES or INDICES", textfile.Quote(mode))
	case mode == "ATTRIBUTES" && (stride == 0 || stride%4 != 0 || stride > 256):
		return fmt.Errorf("byteStride is %d; attributes need a multiple of 4, up to 256", stride)
	case mode != "ATTRIBUTES" && stride != 2 && stride != 4:
		return fmt.Errorf("byteStride is %d; indices need 2 or 4", stride)
	case mode == "TRIANGLES" && count%3 != 0:
		return fmt.Errorf("count is %d; triangles need a multiple of 3", count)
	}
	return nil
}

func checkFilter(mode, filter string, stride int) error {
	fits := mode == "ATTRIBUTES"
	switch filter {
	case "OCTAHEDRAL", "COLOR":
		fits = fits && stride <= 8
	case "QUATERNION":
		fits = fits && stride == 8
	case "EXPONENTIAL":
	default:
		return fmt.Errorf("filter %s is unknown; use NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR", textfile.Quote(filter))
	}
	if !fits {
		return fmt.Errorf("filter %s does not apply to mode %s with byteStride %d; compress the model again", filter, mode, stride)
	}
	return nil
}
