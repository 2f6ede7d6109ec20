package scene

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/strict"
)

const numberPattern = `[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`

// length is metres, or a number with a unit.
type length float64

func (l *length) SetText(text string) error {
	metres, err := hp.ParseLength(text)
	if err == nil && math.Abs(metres) > maxLength {
		return fmt.Errorf("%q is too long; use at most %g m", text, maxLength)
	}
	*l = length(metres)
	return err
}

func (*length) Schema() strict.Schema {
	return strict.Schema{
		Description: "Metres, or a number with mm, cm, m, km, au or ly.",
		AnyOf:       []strict.Schema{{Type: "number", Minimum: new(-maxLength), Maximum: new(maxLength)}, {Type: "string", Pattern: `^` + numberPattern + ` *(mm|cm|m|km|au|ly)?$`}},
	}
}

// point is three lengths.
type point [3]length

func (p point) vec() mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// extent is three lengths, or one for all three.
type extent [3]length

func (extent) Uniform() {}

func (e extent) vec() mgl64.Vec3 { return point(e).vec() }

// angles are degrees about X, Y and Z.
type angles [3]float64

// rotation applies Z first, then X, then Y.
func (a angles) rotation() mgl64.Quat {
	about := func(axis int) mgl64.Quat {
		var direction mgl64.Vec3
		direction[axis] = 1
		return mgl64.QuatRotate(mgl64.DegToRad(math.Mod(a[axis], 720)), direction)
	}
	return about(1).Mul(about(0)).Mul(about(2))
}

// radians reads the angles as one vector: an axis, as long as the turn about it.
func (a angles) radians() mgl64.Vec3 { return mgl64.Vec3(a).Mul(math.Pi / 180) }

// seconds is a number, or a time with a unit.
type seconds float64

func (s *seconds) SetText(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if d, unitErr := time.ParseDuration(text); unitErr == nil {
		value, err = d.Seconds(), nil
	}
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%q is not a time; write a number of seconds, or one with ms, s, m or h", text)
	}
	*s = seconds(value)
	return nil
}

func (*seconds) Schema() strict.Schema {
	return strict.Schema{
		Description: "Seconds, or a number with ms, s, m or h.",
		AnyOf:       []strict.Schema{{Type: "number"}, {Type: "string", Pattern: `^(` + numberPattern + `(ms|s|m|h)?)+$`}},
	}
}

// hexColor is an sRGB colour.
type hexColor color.NRGBA

func (c *hexColor) SetText(text string) error {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if !marked || err != nil || len(rgb) != 3 {
		return fmt.Errorf(`%q is not a colour; write one such as "#ff8800", in quotes`, text)
	}
	*c = hexColor{rgb[0], rgb[1], rgb[2], 255}
	return nil
}

func (*hexColor) Schema() strict.Schema {
	return strict.Schema{Description: "An sRGB colour.", Type: "string", Pattern: `^#([0-9a-fA-F]{3}){1,2}$`}
}

// backdrop is a colour, or the word "sky", which reads as the zero colour.
type backdrop hexColor

func (b *backdrop) SetText(text string) error {
	if text == "sky" {
		return nil
	}
	return (*hexColor)(b).SetText(text)
}

func (*backdrop) Schema() strict.Schema {
	return strict.Schema{AnyOf: []strict.Schema{{Enum: []string{"sky"}}, new(hexColor).Schema()}}
}
