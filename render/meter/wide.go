package meter

import "math"

// wide is the sum of two float64s, the second under half a step of the first.
// It holds 106 bits: at 2.5e20 m, a step is 3 picometres.
type wide struct{ hi, lo float64 }

// exactSum returns a + b with nothing rounded away.
func exactSum(a, b float64) wide {
	sum := a + b
	share := sum - a
	return wide{sum, (a - (sum - share)) + (b - share)}
}

func (a wide) add(b wide) wide {
	high, low := exactSum(a.hi, b.hi), exactSum(a.lo, b.lo)
	high = exactSum(high.hi, high.lo+low.hi)
	return exactSum(high.hi, high.lo+low.lo)
}

func (a wide) sub(b wide) wide { return a.add(wide{-b.hi, -b.lo}) }

func (a wide) times(k float64) wide {
	product := float64(a.hi * k) // the conversion keeps a compiler from fusing it into a sum
	return exactSum(product, math.FMA(a.hi, k, -product)+a.lo*k)
}

func (a wide) over(b wide) wide {
	guess := a.hi / b.hi
	return exactSum(guess, a.sub(b.times(guess)).hi/b.hi)
}

// vector is a point or a direction in wide numbers.
type vector [3]wide

func widen(v [3]float64) vector { return vector{{hi: v[0]}, {hi: v[1]}, {hi: v[2]}} }

func (v vector) add(u vector) vector { return vector{v[0].add(u[0]), v[1].add(u[1]), v[2].add(u[2])} }
func (v vector) sub(u vector) vector { return vector{v[0].sub(u[0]), v[1].sub(u[1]), v[2].sub(u[2])} }

func (v vector) scaled(by [3]float64) vector {
	return vector{v[0].times(by[0]), v[1].times(by[1]), v[2].times(by[2])}
}

func (v vector) length() float64 {
	return math.Sqrt(v[0].hi*v[0].hi + v[1].hi*v[1].hi + v[2].hi*v[2].hi)
}

// cross returns u × v.
func cross(u [3]float64, v vector) vector {
	return vector{
		v[2].times(u[1]).sub(v[1].times(u[2])),
		v[0].times(u[2]).sub(v[2].times(u[0])),
		v[1].times(u[0]).sub(v[0].times(u[1])),
	}
}

// turned rotates v by the quaternion (w, u). That need not have unit length, and
// none that float64 holds quite has: v + 2(w·u×v + u×(u×v)) / (w² + u·u).
func (v vector) turned(w float64, u [3]float64) vector {
	if u == [3]float64{} {
		return v
	}
	norm := wide{hi: w}.times(w)
	for _, x := range u {
		norm = norm.add(wide{hi: x}.times(x))
	}
	once := cross(u, v)
	change := once.scaled([3]float64{w, w, w}).add(cross(u, once))
	for i := range v {
		v[i] = v[i].add(change[i].times(2).over(norm))
	}
	return v
}
