package points

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/points/internal/octree"
)

// ColorBy says what gives points their colour.
type ColorBy uint8

// The colourings.
const (
	ByAuto      ColorBy = iota // RGB if the file has it, and otherwise height
	ByRGB                      // the file's own colours
	ByHeight                   // a ramp from the 1st to the 99th percentile
	ByIntensity                // grey, likewise
	ByClass                    // the classes of LAS
)

func colorNames() []string { return []string{"auto", "rgb", "height", "intensity", "class"} }

// String returns auto, rgb, height, intensity or class.
func (c ColorBy) String() string {
	if c > ByClass {
		return fmt.Sprintf("ColorBy(%d)", uint8(c))
	}
	return colorNames()[c]
}

// UnmarshalText reads what String returns.
func (c *ColorBy) UnmarshalText(text []byte) error {
	i := slices.Index(colorNames(), strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a colouring; use one of %s", text, strings.Join(colorNames(), ", "))
	}
	*c = ColorBy(i)
	return nil
}

func (c *Cloud) colors() (all []ColorBy) {
	for by, has := range [...]bool{ByRGB: c.index.HasColor, ByHeight: true, ByIntensity: c.index.HasIntensity, ByClass: c.index.HasClass} {
		if has {
			all = append(all, ColorBy(by))
		}
	}
	return all
}

// palette returns the function that colours a point, given its height.
func (c *Cloud) palette(by ColorBy) func(a *octree.Attributes, height float64) color.NRGBA {
	share := func(v, low, high float64) float64 {
		if !(high > low) {
			return 0.5
		}
		return mgl64.Clamp((v-low)/(high-low), 0, 1)
	}
	x := c.index
	switch by {
	case ByHeight:
		low, high := x.UsualMin[c.heightAxis()], x.UsualMax[c.heightAxis()]
		return func(_ *octree.Attributes, height float64) color.NRGBA { return heightColor(share(height, low, high)) }
	case ByIntensity:
		return func(a *octree.Attributes, _ float64) color.NRGBA {
			grey := uint8(40 + 215*share(float64(a.Intensity), float64(x.UsualIntensity[0]), float64(x.UsualIntensity[1])))
			return color.NRGBA{grey, grey, grey, 255}
		}
	case ByClass:
		var colors [256]color.NRGBA
		for i := range colors {
			colors[i] = classOf(uint8(i)).color
		}
		return func(a *octree.Attributes, _ float64) color.NRGBA { return colors[a.Class] }
	default:
		return func(a *octree.Attributes, _ float64) color.NRGBA {
			return color.NRGBA{a.Color[0], a.Color[1], a.Color[2], 255}
		}
	}
}

// heightColor is a ramp for t from 0 to 1, light enough all along to show shading.
func heightColor(t float64) color.NRGBA {
	stops := [...]mgl64.Vec3{{60, 85, 190}, {45, 165, 205}, {90, 200, 120}, {240, 225, 90}, {240, 140, 60}, {205, 60, 60}}
	if !(t > 0) {
		t = 0
	}
	t *= float64(len(stops) - 1)
	i := min(int(t), len(stops)-2)
	c := stops[i].Add(stops[i+1].Sub(stops[i]).Mul(t - float64(i)))
	return color.NRGBA{uint8(c[0] + 0.5), uint8(c[1] + 0.5), uint8(c[2] + 0.5), 255}
}

type class struct {
	name  string
	color color.NRGBA
}

// classOf returns a class as LAS 1.4 defines it. Any other has no name, and a colour of its own.
func classOf(code uint8) class {
	rgb := func(c uint32) color.NRGBA { return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }
	known := [...]class{
		0: {"never classified", rgb(0xb4b4b4)}, 1: {"unclassified", rgb(0xc8c8c8)}, 2: {"ground", rgb(0xb08d5b)},
		3: {"low vegetation", rgb(0xaad278)}, 4: {"medium vegetation", rgb(0x6eb450)}, 5: {"high vegetation", rgb(0x328c3c)},
		6: {"building", rgb(0xe1644b)}, 7: {"low noise", rgb(0xff00ff)}, 9: {"water", rgb(0x468ce6)}, 10: {"rail", rgb(0x8c5a8c)},
		11: {"road surface", rgb(0x6e6e78)}, 13: {"guard wire", rgb(0xfff0a0)}, 14: {"conductor wire", rgb(0xffdc28)},
		15: {"transmission tower", rgb(0xff9628)}, 16: {"wire connector", rgb(0xffbe78)}, 17: {"bridge deck", rgb(0x9696dc)},
		18: {"high noise", rgb(0xff50c8)}, 19: {"overhead structure", rgb(0x50c8c8)}, 20: {"ignored ground", rgb(0xd2be96)},
		21: {"snow", rgb(0xffffff)}, 22: {"temporal exclusion", rgb(0x965a5a)},
	}
	if int(code) < len(known) && known[code].name != "" {
		return known[code]
	}
	return class{color: rgb(uint32(code)*0x9e3779b1>>8 | 0x505050)}
}

func className(code uint8) string {
	if name := classOf(code).name; name != "" {
		return fmt.Sprintf("%d, %s", code, name)
	}
	return strconv.Itoa(int(code))
}
