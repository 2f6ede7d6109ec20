package hp

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Lengths in metres.
const (
	AU        = 149_597_870_700.0
	LightYear = 9_460_730_472_580_800.0
)

// lengthUnits lists "m" last, since other names end in it. A small unit divides,
// so that "3cm" is the same float64 as 0.03.
var lengthUnits = []struct {
	name       string
	times, per float64
}{{"mm", 1, 1000}, {"cm", 1, 100}, {"km", 1000, 1}, {"au", AU, 1}, {"ly", LightYear, 1}, {"m", 1, 1}}

// ParseLength reads metres, or a number with mm, cm, m, km, au or ly.
func ParseLength(text string) (float64, error) {
	number, times, per := strings.ToLower(strings.TrimSpace(text)), 1.0, 1.0
	for _, u := range lengthUnits {
		if before, found := strings.CutSuffix(number, u.name); found {
			number, times, per = strings.TrimSpace(before), u.times, u.per
			break
		}
	}
	value, err := strconv.ParseFloat(number, 64)
	metres := value * times / per
	if err != nil || math.IsNaN(metres) || math.IsInf(metres, 0) {
		return 0, fmt.Errorf("%q is not a length; write a finite number of metres, or one with mm, cm, m, km, au or ly, as in 2.5km", text)
	}
	return metres, nil
}
