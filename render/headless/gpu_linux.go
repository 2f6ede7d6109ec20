package headless

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// discreteGPU matches the names that drivers give to cards with memory of their own. EGL has no way to ask.
var discreteGPU = regexp.MustCompile(`NVIDIA|GeForce|Quadro|Tesla|^NV[0-9A-F]+$|Radeon(?: \(TM\))? (?:RX [0-9]|Pro|PRO|VII)|Instinct|Arc\(tm\) (?:Pro )?[AB][0-9]`)

// fastestGPU returns the index of the first discrete card, or else 0.
func fastestGPU(names []string) int {
	return max(0, slices.IndexFunc(names, discreteGPU.MatchString))
}

// chooseGPU returns the index of the GPU that a choice means: see [OpenGPU].
func chooseGPU(names []string, choice string) (int, error) {
	if len(names) == 0 {
		return 0, errors.New("EGL lists no GPU that has OpenGL 4.1; unset FARPLANE_GPU")
	}
	i, err := strconv.Atoi(choice)
	if err != nil || i >= 100 { // such as 4070, which is part of a name
		i = slices.IndexFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), strings.ToLower(choice)) })
	}
	if i >= 0 && i < len(names) {
		return i, nil
	}
	var list strings.Builder
	for i, name := range names {
		fmt.Fprintf(&list, "\n  %d: %s", i, name)
	}
	return 0, fmt.Errorf("there is none such; set FARPLANE_GPU to the number of one of these, or to a part of its name:%s", list.String())
}
