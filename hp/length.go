package hp

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Lengths in metres.
const (
	AU        = 149_597_870_700.0
	LightYear = 9_460_730_472_580_800.0
)

// ParseLength reads metres, or a number with mm, cm, m, km, au or ly. It rounds
// once, so "1.001km" is the same float64 as "1001".
func ParseLength(text string) (float64, error) {
	if metres, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(metres) && !math.IsInf(metres, 0) {
		return metres, nil // with no unit to multiply by, there is no need for exact arithmetic
	}
	number, unit := cutUnit(strings.TrimSpace(text))
	metres, err := strconv.ParseFloat(number, 64)
	if err == nil && metres != 0 {
		if exact, ok := new(big.Rat).SetString(number); ok {
			metres, _ = exact.Mul(exact, unit).Float64()
		} else {
			metres = math.NaN()
		}
	}
	if err != nil || math.IsNaN(metres) || math.IsInf(metres, 0) {
		return 0, fmt.Errorf("%q is not a length; write a finite number of metres, or one with mm, cm, m, km, au or ly, as in 2.5km", text)
	}
	return metres, nil
}

// cutUnit takes units in any letter case, but for "Mm", which is not a millimetre.
func cutUnit(text string) (number string, metres *big.Rat) {
	for _, u := range []struct {
		name       string
		times, per int64
	}{{"mm", 1, 1000}, {"cm", 1, 100}, {"km", 1000, 1}, {"au", AU, 1}, {"ly", LightYear, 1}, {"m", 1, 1}} {
		if before, found := strings.CutSuffix(strings.ToLower(text), u.name); found && !strings.HasSuffix(text, "Mm") {
			return strings.TrimSpace(before), big.NewRat(u.times, u.per)
		}
	}
	return text, big.NewRat(1, 1)
}
