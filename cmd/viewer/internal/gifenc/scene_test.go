package gifenc

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// walk ray-traces frame n, at 30 a second, of a walk at 1.5 m/s over a gridded
// plain towards three balls, under a smooth sky.
func walk(width, height, n int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	eye, step := mgl64.Vec3{0.01 * float64(n), 1.7, -0.05 * float64(n)}, 1.15/float64(height)
	for y := range height {
		for x := range width {
			ray := mgl64.Vec3{float64(x-width/2) * step, float64(height/2-y)*step - 0.05, -1}
			c := trace(eye, ray.Normalize(), step)
			encode := func(v float64) uint8 { return uint8(255 * math.Sqrt(min(v, 1))) }
			m.SetRGBA(x, y, color.RGBA{encode(c[0]), encode(c[1]), encode(c[2]), 255})
		}
	}
	return m
}

func trace(eye, ray mgl64.Vec3, step float64) mgl64.Vec3 {
	mix := func(a, b mgl64.Vec3, t float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
	haze, sun := mgl64.Vec3{0.75, 0.75, 0.7}, mgl64.Vec3{0.6, 0.64, 0.48}
	for i, paint := range []mgl64.Vec3{{0.9, 0.1, 0.05}, {0.9, 0.7, 0.1}, {0.05, 0.5, 0.6}} {
		toBall := mgl64.Vec3{2.5 * float64(i-1), 1, -8 - 2*float64(i)}.Sub(eye)
		along := toBall.Dot(ray)
		if inside := 1 - toBall.LenSqr() + along*along; inside > 0 {
			normal := ray.Mul(along - math.Sqrt(inside)).Sub(toBall)
			return paint.Mul(0.15 + 0.85*max(0, normal.Dot(sun)))
		}
	}
	if ray[1] >= 0 {
		return mix(mgl64.Vec3{0.1, 0.25, 0.7}, haze, math.Exp(-4*ray[1])*(0.8+0.2*ray[0]))
	}
	reach := eye[1] / -ray[1]
	hit, blur := eye.Add(ray.Mul(reach)), reach*step/-ray[1]
	gridLine := func(v float64) float64 {
		return max(0, 1-math.Abs(v-math.Round(v))/(0.015+blur)) * 0.015 / (0.015 + blur)
	}
	ground := mix(mgl64.Vec3{0.16, 0.18, 0.14}, mgl64.Vec3{0.6, 0.6, 0.6}, max(gridLine(hit[0]), gridLine(hit[2])))
	return mix(haze, ground, math.Exp(-reach/200))
}
