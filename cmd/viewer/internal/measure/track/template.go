package track

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// template is the pixels of a patch, ready to be found in another picture of the same size.
type template struct {
	box    image.Rectangle
	pixels []pixel
	slope  tensor  // of the pixels' gradients
	spread float64 // the sum of the squares of their values
}

type pixel struct {
	at    int32
	value float32 // less the mean
	// The gradient, less what a change of brightness or contrast could imitate.
	gx, gy float32
	found  float32 // the value at the last place tried
}

// tensor is a structure tensor: the sum of the outer products of gradients.
type tensor struct{ xx, xy, yy float64 }

func (t tensor) plus(u tensor, sign float64) tensor {
	return tensor{t.xx + sign*u.xx, t.xy + sign*u.xy, t.yy + sign*u.yy}
}

// eigenvalues are how well a patch fixes its place in its worst direction and in its best.
func (t tensor) eigenvalues() (least, most float64) {
	mean, half := (t.xx+t.yy)/2, (t.xx-t.yy)/2
	apart := math.Sqrt(half*half + t.xy*t.xy)
	return mean - apart, mean + apart
}

func (t tensor) solve(x, y float64) mgl64.Vec2 {
	det := t.xx*t.yy - t.xy*t.xy
	return mgl64.Vec2{(t.yy*x - t.xy*y) / det, (t.xx*y - t.xy*x) / det}
}

// take fills the template from a box, which must not touch the border. A large box gives its edges and a sample of the rest.
func (t *template) take(from plane, box image.Rectangle) {
	const largeBox, leastEdge = 1000, 2
	t.box, t.pixels = box, t.pixels[:0]
	sparse := box.Dx()*box.Dy() > largeBox
	var value, gx, gy float32
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := y*from.w + x
			p := pixel{at: int32(at), value: float32(from.pix[at]) / 256}
			if p.gx, p.gy = from.gradient(at); sparse && (x|y)&3 != 0 && p.gx*p.gx+p.gy*p.gy < leastEdge*leastEdge {
				continue
			}
			t.pixels, value, gx, gy = append(t.pixels, p), value+p.value, gx+p.gx, gy+p.gy
		}
	}
	n := float32(len(t.pixels))
	value, gx, gy = value/n, gx/n, gy/n
	var spread, alongX, alongY float32 = 1e-3, 0, 0
	for i := range t.pixels {
		p := &t.pixels[i]
		p.value -= value
		spread, alongX, alongY = spread+p.value*p.value, alongX+p.value*p.gx, alongY+p.value*p.gy
	}
	alongX, alongY = alongX/spread, alongY/spread
	var xx, xy, yy float32
	for i := range t.pixels {
		p := &t.pixels[i]
		p.gx, p.gy = p.gx-gx-alongX*p.value, p.gy-gy-alongY*p.value
		xx, xy, yy = xx+p.gx*p.gx, xy+p.gx*p.gy, yy+p.gy*p.gy
	}
	t.slope, t.spread = tensor{float64(xx), float64(xy), float64(yy)}, float64(spread)
}

// align moves a guess of the patch's shift to the nearest match, until it moves less than some pixels.
// It fails if the patch leaves the picture or does not settle.
func (t *template) align(in plane, shift mgl64.Vec2, settled float64) (_ mgl64.Vec2, ok bool) {
	const mostSteps = 20
	damped := t.slope.plus(tensor{1, 0, 1}, 1e-3*(t.slope.xx+t.slope.yy+1)) // a straight edge stays where it is along its length
	room := image.Rect(0, 0, in.w-1, in.h-1)
	for range mostSteps {
		whole := image.Pt(int(math.Floor(shift[0])), int(math.Floor(shift[1])))
		if !t.box.Add(whole).In(room) {
			break
		}
		fx, fy := float32(shift[0]-float64(whole.X)), float32(shift[1]-float64(whole.Y))
		w00, w10, w01, w11 := (1-fx)*(1-fy)/256, fx*(1-fy)/256, (1-fx)*fy/256, fx*fy/256
		offset := whole.Y*in.w + whole.X
		var x, y float32
		for i := range t.pixels {
			p := &t.pixels[i]
			at := int(p.at) + offset
			top, bottom := in.pix[at:at+2], in.pix[at+in.w:at+in.w+2]
			p.found = w00*float32(top[0]) + w10*float32(top[1]) + w01*float32(bottom[0]) + w11*float32(bottom[1])
			x, y = x+p.gx*p.found, y+p.gy*p.found
		}
		step := damped.solve(float64(x), float64(y))
		if shift = shift.Sub(step); step.Len() < settled {
			return shift, true
		}
	}
	return shift, false
}

// residual sums up what differs between the patch and the place that align found. misfit is the difference
// as a distance in pixels, or +Inf for another thing altogether. deviation is the standard error of the shift.
func (t *template) residual() (misfit float64, deviation mgl64.Vec2) {
	// The blur makes neighbours err together, over this many pixels.
	const sharedArea = 4 * math.Pi
	var mean, gain float32
	for i := range t.pixels {
		p := &t.pixels[i]
		mean, gain = mean+p.found, gain+p.found*p.value
	}
	if mean, gain = mean/float32(len(t.pixels)), gain/float32(t.spread); gain < 0.6 || gain > 1.6 {
		return math.Inf(1), deviation
	}
	var squares, xx, xy, yy float32
	for i := range t.pixels {
		p := &t.pixels[i]
		r := p.found - mean - gain*p.value
		r *= r
		squares, xx, xy, yy = squares+r, xx+r*p.gx*p.gx, xy+r*p.gx*p.gy, yy+r*p.gy*p.gy
	}
	for axis, row := range [...]mgl64.Vec2{t.slope.solve(1, 0), t.slope.solve(0, 1)} {
		deviation[axis] = math.Sqrt(sharedArea * math.Abs(row[0]*row[0]*float64(xx)+2*row[0]*row[1]*float64(xy)+row[1]*row[1]*float64(yy)))
	}
	return math.Sqrt(float64(squares) / (t.slope.xx + t.slope.yy)), deviation
}
