package raster

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	squaresPerDegree = 1024 // so a square is at most 109 m wide, and a map projection bends by about 0.2 mm within it
	mostSquares      = 1 << 16
	latticeError     = 1e-3 // metres
)

// lattice projects one point at a time, by interpolating between those of a net of longitudes and latitudes.
// A call to PROJ costs many times more than that, and a point cloud that lies on the ground makes one for each point.
type lattice struct {
	project func(points []mgl64.Vec3)
	metres  mgl64.Vec3 // in a unit of each axis of the result

	mu      sync.Mutex
	squares map[[2]float64]*square
}

// square is the projected corners of one, row by row from the south-west. It is nil where the projection jumps or fails.
type square [4]mgl64.Vec3

func (s *square) at(u, v float64) mgl64.Vec3 {
	south, north := s[0].Add(s[1].Sub(s[0]).Mul(u)), s[2].Add(s[3].Sub(s[2]).Mul(u))
	return south.Add(north.Sub(south).Mul(v))
}

// projectZeros does what project does, to points whose z is 0.
func (l *lattice) projectZeros(points []mgl64.Vec3) {
	for i, p := range points {
		x, y := p[0]*squaresPerDegree, p[1]*squaresPerDegree
		key := [2]float64{math.Floor(x), math.Floor(y)}
		if s := l.square(key); s != nil {
			points[i] = s.at(x-key[0], y-key[1])
		} else {
			l.project(points[i : i+1])
		}
	}
}

func (l *lattice) square(key [2]float64) *square {
	l.mu.Lock()
	defer l.mu.Unlock()
	s, found := l.squares[key]
	if found {
		return s
	}
	const checkU, checkV = 0.4, 0.45 // near the middle, where the error is greatest
	var points []mgl64.Vec3
	for _, at := range [...]mgl64.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {checkU, checkV}} {
		points = append(points, at.Add(key).Mul(1.0/squaresPerDegree).Vec3(0))
	}
	l.project(points)
	if s = (*square)(points); !(mgl64.Diag3(l.metres).Mul3x1(s.at(checkU, checkV).Sub(points[4])).Len() <= latticeError) {
		s = nil
	}
	if l.squares == nil || len(l.squares) == mostSquares {
		l.squares = map[[2]float64]*square{}
	}
	l.squares[key] = s
	return s
}
