// Package polygon divides polygons, convex or not, into triangles.
package polygon

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// ErrTangled is returned when the work would grow faster than the input.
var ErrTangled = errors.New("the polygon is too large and tangled to divide; export the model as triangles")

// The allowance of steps, which keeps the time linear in the number of corners.
const (
	freeSteps      = 100_000_000
	stepsPerCorner = 500
)

// Divider divides polygons by clipping ears. The zero Divider is ready.
type Divider struct {
	flat       []mgl64.Vec2 // the corners in the polygon's plane, counter-clockwise
	prev, next []int        // the ring that remains; next is -1 for a clipped corner
	dents      []int        // the corners that are not convex, by X
	triangles  []int
	steps      int64 // spent, less those earned
}

// Divide returns len(corners)-2 triangles, wound as the polygon is, as indices
// into corners. The slice is good until the next call.
func (d *Divider) Divide(corners []mgl64.Vec3) ([]int, error) {
	n := len(corners)
	d.steps -= stepsPerCorner * int64(n)
	d.flatten(corners)
	d.prev, d.next, d.dents, d.triangles = d.prev[:0], d.next[:0], d.dents[:0], d.triangles[:0]
	for i := range n {
		d.prev, d.next = append(d.prev, (i+n-1)%n), append(d.next, (i+1)%n)
		if d.turn(i) <= 0 {
			d.dents = append(d.dents, i)
		}
	}
	if len(d.dents) == 0 || len(d.dents) == n { // convex, or with no area
		for i := 2; i < n; i++ {
			d.triangles = append(d.triangles, 0, i-1, i)
		}
		return d.triangles, nil
	}
	slices.SortFunc(d.dents, func(a, b int) int { return cmp.Compare(d.flat[a][0], d.flat[b][0]) })
	err := d.clipEars(n)
	return d.triangles, err
}

func (d *Divider) clipEars(left int) error {
	at, misses := 0, 0
	for left > 2 {
		if d.steps++; d.steps > freeSteps {
			return ErrTangled
		}
		// After a lap with no ear, take a corner with no area. After two, the
		// outline crosses itself, and any corner is as good as another.
		if left > 3 && !d.ear(at) && (misses < left || d.turn(at) != 0) && misses < 2*left {
			at, misses = d.next[at], misses+1
			continue
		}
		before, after := d.prev[at], d.next[at]
		d.triangles = append(d.triangles, before, at, after)
		d.next[before], d.prev[after], d.next[at] = after, before, -1
		at, misses, left = d.next[after], 0, left-1 // skipping one keeps ears small
	}
	return nil
}

// flatten drops the axis that the polygon faces most.
func (d *Divider) flatten(corners []mgl64.Vec3) {
	normal := Normal(corners)
	axis := 0
	for i := range normal {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	d.flat = d.flat[:0]
	for _, c := range corners {
		d.flat = append(d.flat, mgl64.Vec2{c[u] - corners[0][u], c[v] - corners[0][v]})
	}
}

// Normal returns the direction that a polygon faces, times twice its area.
func Normal(corners []mgl64.Vec3) (sum mgl64.Vec3) {
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	return sum
}

func (d *Divider) turn(i int) float64 { return side(d.flat[d.prev[i]], d.flat[i], d.flat[d.next[i]]) }

// side is positive if p lies to the left of the line from a to b.
func side(a, b, p mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(p[1]-a[1])) - float64((b[1]-a[1])*(p[0]-a[0]))
}

// ear reports whether corner i is convex, with no other corner in its triangle.
// Twins of the triangle's own corners, as at the slit to a hole, do not count.
func (d *Divider) ear(i int) bool {
	a, b, c := d.flat[d.prev[i]], d.flat[i], d.flat[d.next[i]]
	if side(a, b, c) <= 0 {
		return a == b || b == c
	}
	first, _ := slices.BinarySearchFunc(d.dents, min(a[0], b[0], c[0]), func(dent int, x float64) int {
		return cmp.Compare(d.flat[dent][0], x)
	})
	right := max(a[0], b[0], c[0])
	for _, dent := range d.dents[first:] {
		p := d.flat[dent]
		if d.steps++; p[0] > right {
			break
		}
		if d.next[dent] >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0 && side(c, a, p) >= 0 && p != a && p != b && p != c {
			return false
		}
	}
	return true
}
