package terrain

import (
	"math"
)

// vertex names a point of the ground's lattice. The landscape is a function of
// these two integers alone, so it is as fine a light year out as it is at zero.
type vertex struct{ i, j int64 }

// noise is smooth randomness over the lattice, between about -1 and 1. It turns
// and scales a vertex in fixed point, where overflow only makes it repeat.
type noise struct {
	cos, sin int64 // noise cells for each step of the lattice, times noiseOne
	seed     uint64
}

const (
	noiseBits = 24
	noiseOne  = 1 << noiseBits
)

// newNoise returns noise whose bumps are some steps of the lattice wide.
func newNoise(seed uint64, steps float64) noise {
	seed = hash(seed)
	sin, cos := math.Sincos(float64(seed % 1024))
	return noise{int64(cos * noiseOne / steps), int64(sin * noiseOne / steps), seed}
}

// hash mixes the bits of a number. The constants are those of SplitMix64.
func hash(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (n *noise) at(v vertex) float64 {
	x, y := uint64(v.i*n.cos+v.j*n.sin)+n.seed, uint64(v.j*n.cos-v.i*n.sin)+n.seed>>16
	fx, fy := float64(x%noiseOne)/noiseOne, float64(y%noiseOne)/noiseOne
	// slope is the plane through one corner of the noise cell, with a random tilt.
	slope := func(dx, dy uint64) float64 {
		h := hash((x+dx*noiseOne)>>noiseBits*0xd1342543de82ef95 + (y+dy*noiseOne)>>noiseBits + n.seed)
		return float64(int16(h))*(fx-float64(dx)) + float64(int16(h>>16))*(fy-float64(dy))
	}
	sx, sy := fx*fx*(3-2*fx), fy*fy*(3-2*fy)
	return lerp(lerp(slope(0, 0), slope(1, 0), sx), lerp(slope(0, 1), slope(1, 1), sx), sy) / (1 << 14)
}

// random is a run of random numbers that follows from where it began.
type random uint64

func randomAt(seed uint64, i, j int64) random {
	return random(hash(hash(seed^uint64(i)) + uint64(j)))
}

// next returns a number in [low, high).
func (d *random) next(low, high float64) float64 {
	*d = random(hash(uint64(*d)))
	return lerp(low, high, float64(*d>>11)/(1<<53))
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
