package origin

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sort"
)

const defaultCell = 1024.0

// axis divides a line into cells: a pattern of one or more that repeats endlessly.
type axis struct {
	length float64 // of the pattern; 0 means defaultCell, and +Inf an undivided axis
	inner  string  // borders inside the pattern, 8 bytes each; a string keeps axes comparable
}

func uniform(width float64) axis {
	if width == defaultCell {
		return axis{}
	}
	return axis{length: width}
}

func (a axis) period() float64 {
	if a.length == 0 {
		return defaultCell
	}
	return a.length
}

func (a axis) divided() bool { return !math.IsInf(a.length, 1) }

func (a axis) count() int64 { return int64(len(a.inner)/8) + 1 }

// border returns where cell i of the pattern starts, for i from 0 to count.
func (a axis) border(i int64) float64 {
	switch i {
	case 0:
		return 0
	case a.count():
		return a.period()
	}
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(a.inner[8*i-8 : 8*i])))
}

// split returns the repeat of the pattern that holds cell k, and k's place in it.
func (a axis) split(k int64) (repeat, i int64) {
	if a.inner == "" {
		return k, 0
	}
	n := a.count()
	if repeat, i = k/n, k%n; i < 0 {
		return repeat - 1, i + n
	}
	return repeat, i
}

func (a axis) width(k int64) float64 {
	_, i := a.split(k)
	return a.border(i+1) - a.border(i)
}

func (a axis) widest() (width float64) {
	for i := range a.count() {
		width = max(width, a.width(i))
	}
	return width
}

// mostCells returns a bound on the cells that a stretch of the given length touches.
func (a axis) mostCells(length float64) float64 {
	narrowest := a.period()
	for i := range a.count() {
		narrowest = min(narrowest, a.width(i))
	}
	return min(math.Ceil(length/narrowest), math.Ceil(length/a.period())*float64(a.count())) + 1
}

// span returns the distance from the start of cell from to an offset into cell
// to. It subtracts the integers first, so being far out costs no precision.
func (a axis) span(from, to int64, offset float64) float64 {
	if !a.divided() {
		return offset
	}
	r0, i0 := a.split(from)
	r1, i1 := a.split(to)
	repeats := float64(uint64(r1 - r0))
	if r1 < r0 {
		repeats = -float64(uint64(r0 - r1))
	}
	return math.FMA(repeats, a.period(), a.border(i1)-a.border(i0)+offset)
}

// startTerms returns numbers whose sum is the start of cell k, which one float64 may not hold.
func (a axis) startTerms(k int64) [3]float64 {
	if !a.divided() {
		return [3]float64{}
	}
	repeat, i := a.split(k)
	low := repeat % 2048 // what is left fits in 53 bits
	high := float64(repeat - low)
	product := float64(high * a.period())
	return [3]float64{product, math.FMA(high, a.period(), -product), math.FMA(float64(low), a.period(), a.border(i))}
}

// locate returns the cell and the offset of the point x metres from the start
// of cell k. It reports false if the index does not fit in an int64.
func (a axis) locate(k int64, x float64) (cell int64, offset float64, ok bool) {
	if !a.divided() {
		return 0, x, true
	}
	if x >= 0 && x < a.width(k) {
		return k, x, true
	}
	repeats, rest, ok := divide(x, a.period())
	// What remains ends within one pattern of k, on either side.
	n := a.count()
	_, from := a.split(k)
	to := from - n + int64(sort.Search(int(2*n-1), func(i int) bool { return a.span(from, from-n+int64(i)+1, 0) > rest }))
	steps, stepsFit := add(repeats*n, to-from)
	cell, cellFits := add(k, steps)
	ok = ok && repeats*n/n == repeats && stepsFit && cellFits
	return cell, below(rest-a.span(from, to, 0), a.width(to)), ok
}

// divide returns x/size rounded towards zero, and what remains, both exactly. A
// float division would misplace points next to a border, and all past 2^53 cells.
func divide(x, size float64) (quotient int64, rest float64, ok bool) {
	if math.Abs(x) < size {
		return 0, x, true
	}
	top, topExp := math.Frexp(math.Abs(x))
	bottom, bottomExp := math.Frexp(size)
	if topExp-bottomExp > 63 {
		return 0, 0, false
	}
	high, low := bits.Mul64(uint64(top*0x1p53), 1<<(topExp-bottomExp))
	whole, remainder := bits.Div64(high, low, uint64(bottom*0x1p53))
	if rest = math.Ldexp(float64(remainder), bottomExp-53); x < 0 {
		return -int64(whole), 0 - rest, whole <= 1<<63
	}
	return int64(whole), rest, whole <= math.MaxInt64
}

// below keeps an offset inside its cell where rounding has put it on the far border.
func below(offset, width float64) float64 {
	if offset < width {
		return offset
	}
	return math.Nextafter(width, 0)
}

func add(a, b int64) (sum int64, fits bool) {
	sum = a + b
	return sum, (sum > a) == (b > 0)
}
