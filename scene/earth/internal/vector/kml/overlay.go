package kml

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // this and the next imports are the formats of overlays
	_ "image/jpeg"
	_ "image/png"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	_ "golang.org/x/image/bmp" // so are these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"example.com/farplane/assets/heights"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// maxPixels is for all the overlays of a file.
const maxPixels = 1 << 27

func (d *document) addOverlay(e *element) {
	o := feature.Overlay{Heights: d.altitudeMode(e, heights.Absent), Place: int32(e.line)}
	corners, cornersErr := cornersOf(e)
	altitude, _, altitudeErr := number(e, "altitude")
	order, _, orderErr := number(e, "drawOrder")
	for i, corner := range corners {
		o.Corners[i] = corner.Vec2().Vec3(altitude)
	}
	err := errors.Join(cornersErr, altitudeErr, orderErr)
	if o.Order = order; err == nil {
		o.Picture, err = d.readPicture(e.child("Icon").textOf("href"))
	}
	if err != nil {
		d.NoteWhy(e.line, "ground overlays were left out", errors.New(feature.OneLine(err.Error())))
		return
	}
	if tint := colorOf(e); tint.Given {
		multiply(o.Picture, tint.NRGBA)
	}
	d.Overlays, d.Features = append(d.Overlays, o), d.Features+1
}

// cornersOf returns an overlay's, counter-clockwise from the bottom left of its picture.
func cornersOf(e *element) ([]mgl64.Vec3, error) {
	if quad := e.child("LatLonQuad"); quad != nil {
		corners, err := parseCoordinates(quad.textOf("coordinates"), 1000)
		if len(corners) == 5 && corners[4].Vec2() == corners[0].Vec2() {
			corners = corners[:4]
		}
		if err != nil || len(corners) != 4 {
			return nil, errors.New("its LatLonQuad needs four corners, each as in 8.5417,47.3769")
		}
		for i := range corners {
			if jump := corners[i][0] - corners[0][0]; math.Abs(jump) > 180 && math.Abs(jump) < 360 {
				corners[i][0] -= math.Copysign(360, jump)
			}
		}
		return corners, nil
	}
	var v [5]float64
	for i, name := range [...]string{"west", "south", "east", "north", "rotation"} {
		value, given, err := number(e.child("LatLonBox"), name)
		if v[i] = value; err != nil {
			return nil, err
		} else if !given && name != "rotation" {
			return nil, fmt.Errorf("it has no LatLonBox with a %s", name)
		}
	}
	if v[2] < v[0] {
		v[2] += 360
	}
	// The picture is turned as it lies on the ground, where a degree of longitude is the shorter.
	middle, half := mgl64.Vec2{v[0] + v[2], v[1] + v[3]}.Mul(0.5), mgl64.Vec2{v[2] - v[0], v[3] - v[1]}.Mul(0.5)
	turn, squeeze := mgl64.Rotate2D(mgl64.DegToRad(v[4])), math.Cos(mgl64.DegToRad(middle[1]))
	var corners []mgl64.Vec3
	for _, side := range [...]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		p := turn.Mul2x1(mgl64.Vec2{side[0] * half[0] * squeeze, side[1] * half[1]})
		corners = append(corners, mgl64.Vec3{middle[0] + p[0]/squeeze, middle[1] + p[1]})
	}
	return corners, nil
}

// readPicture returns a white one if there is no href: the overlay then has just its colour.
func (d *document) readPicture(href string) (*image.RGBA, error) {
	if href == "" {
		return &image.RGBA{Rect: image.Rect(0, 0, 1, 1), Stride: 4, Pix: []uint8{255, 255, 255, 255}}, nil
	}
	file, err := d.openLinked(d.name, href)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", describe(href), err)
	}
	size, _, err := image.DecodeConfig(file)
	_ = file.Close() // it was only read
	var decoded image.Image
	switch {
	case err == nil && float64(d.pixels)+float64(size.Width)*float64(size.Height) > maxPixels:
		return nil, fmt.Errorf("%s: a file's pictures may have %d million pixels; make it a GeoTIFF with gdal_translate", describe(href), maxPixels/1_000_000)
	case err == nil:
		d.pixels += size.Width * size.Height
		if file, err = d.openLinked(d.name, href); err == nil {
			decoded, _, err = image.Decode(file)
			_ = file.Close()
		}
	}
	if err != nil || decoded.Bounds().Empty() {
		return nil, fmt.Errorf("%s is not a whole PNG, JPEG, GIF, TIFF, BMP or WebP picture", describe(href))
	}
	picture := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return picture, nil
}

func multiply(picture *image.RGBA, tint color.NRGBA) {
	r, g, b, a := tint.RGBA()
	factors := [4]uint32{r, g, b, a}
	for i, v := range picture.Pix {
		picture.Pix[i] = uint8(uint32(v) * factors[i%4] / 0xffff)
	}
}
