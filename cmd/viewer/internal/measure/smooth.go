package measure

import (
	"math"
	"slices"
)

// departure is what a model of a series, along one axis, leaves unexplained at one frame. All is in pixels.
type departure struct {
	size float64
	// scatter is the root mean square of what it leaves around that frame.
	scatter float64
	// leastSize and leastScatter are what even the most forgiving model leaves.
	leastSize, leastScatter float64
	// alone says that the frames around it are quiet.
	alone bool
}

// surely reports whether a departure is more than noise with some standard deviation explains.
func (d departure) surely(noise float64) bool {
	return d.leastScatter > 2*noise || d.leastSize > 4*noise
}

// A model explains some of a series of values, and returns what is left at one of them.
type model func(values []float64, at int) departure

// fromZero is the model that explains nothing.
func fromZero(values []float64, at int) departure {
	all := 0.0
	for _, v := range values {
		all += v * v
	}
	size, scatter := values[at], math.Sqrt(all/float64(len(values)))
	return departure{size, scatter, math.Abs(size), scatter, standsAlone(values, at, func(int) float64 { return 0 })}
}

// fromSmoothMotion is the model for a series of steps. Smooth motion has steps that lie on a low polynomial, but it may
// also start, stop or bounce at once, and is then smooth on one side only. So several fits are tried, and the
// plainest is taken that is not much worse than the best.
func fromSmoothMotion(steps []float64, at int) departure {
	const muchWorse = 2.5
	var fits [9]polynomial
	for i, c := range [len(fits)]struct{ before, after, degree int }{
		{radius, radius, 1}, {radius, radius, 2}, {5, 5, 2}, {3, 3, 2}, {6, 0, 1}, {0, 6, 1}, {2, 2, 1}, {5, 0, 2}, {0, 5, 2},
	} {
		fits[i] = fitPolynomial(steps, max(at-c.before, 0), min(at+c.after+1, len(steps)), c.degree, -1)
	}
	d := departure{leastSize: math.Inf(1), leastScatter: math.Inf(1)}
	for _, f := range fits {
		d.leastSize, d.leastScatter = min(d.leastSize, math.Abs(steps[at]-f.value(at))/math.Sqrt(1.01-f.leverage(at))), min(d.leastScatter, f.scatter)
	}
	for _, f := range fits {
		if f.scatter <= muchWorse*d.leastScatter {
			d.size, d.scatter = steps[at]-f.value(at), f.scatter
			break
		}
	}
	if scatter, is := isTurn(steps, at); is && scatter < d.leastScatter {
		return departure{scatter: scatter}
	}
	// No polynomial fits lively motion exactly.
	allowance := 0.01 * (slices.Max(steps) - slices.Min(steps))
	d.leastSize, d.leastScatter = d.leastSize-2*allowance, d.leastScatter-allowance
	// A lone jump bends a fit toward itself, so it is measured from one that leaves it out.
	for _, f := range fits[:3] {
		if without := fitPolynomial(steps, f.first, f.end, f.degree, at); at > 0 && at < len(steps)-1 &&
			without.scatter < f.scatter/muchWorse && standsAlone(steps, at, without.value) &&
			math.Abs(steps[at]-without.value(at)) < 4*d.leastSize { // otherwise one side explains it, as before a bounce
			d.size, d.alone = steps[at]-without.value(at), true
			break
		}
	}
	return d
}

// isTurn reports whether the speed changes during a step, which then lies between two smooth runs of different steps.
func isTurn(steps []float64, at int) (scatter float64, is bool) {
	const run, clearly = 6, 10
	if at == 0 || at == len(steps)-1 {
		return 0, false
	}
	before, after := fitPolynomial(steps, max(at-run, 0), at, 2, -1), fitPolynomial(steps, at+1, min(at+1+run, len(steps)), 2, -1)
	from, to, scatter := before.value(at), after.value(at), max(before.scatter, after.scatter)
	return scatter, math.Abs(to-from) > clearly*scatter && (steps[at]-from)*(steps[at]-to) < 0
}

// quietAround is how many frames on each side of a pop are quiet.
const quietAround = 5

// standsAlone reports whether a value is far from a curve while those near it are close to it.
func standsAlone(values []float64, at int, curve func(int) float64) bool {
	others := 0.0
	for i := max(at-quietAround, 0); i <= min(at+quietAround, len(values)-1); i++ {
		if i != at {
			others += square(values[i] - curve(i))
		}
	}
	return others < square((values[at]-curve(at))/2.5)
}

// polynomial is a least-squares fit to the values from first to before end, in terms that are orthogonal there.
type polynomial struct {
	first, end, degree int
	factors, norms     [3]float64
	scatter            float64 // an estimate of the standard deviation of the values about it
}

// fitPolynomial lowers the degree if there are too few values for it. It ignores the value at skip, unless that is -1.
func fitPolynomial(values []float64, first, end, degree, skip int) polynomial {
	p := polynomial{first: first, end: end, degree: max(min(degree, end-first-4), 0)}
	squares := 0.0
	for i := first; i < end; i++ {
		v := values[i] - values[first] // which keeps the sum of squares exact
		squares += v * v
		for k, term := range p.terms(i) {
			p.factors[k], p.norms[k] = p.factors[k]+term*v, p.norms[k]+term*term
		}
	}
	for k := range p.factors {
		if p.factors[k] /= p.norms[k]; k > p.degree {
			p.factors[k] = 0
		}
		squares -= square(p.factors[k]) * p.norms[k]
	}
	p.factors[0] += values[first]
	free := end - first - p.degree - 1
	if skip >= 0 && free > 1 { // as if that value lay on the curve of the others
		left := values[skip] - p.value(skip)
		away := left / (1 - p.leverage(skip))
		terms := p.terms(skip)
		for k := range p.degree + 1 {
			p.factors[k] -= away * terms[k] / p.norms[k]
		}
		squares, free = squares-left*away, free-1
	}
	p.scatter = math.Sqrt(max(squares, 0) / float64(max(free, 1)))
	return p
}

func (p *polynomial) terms(i int) [3]float64 {
	n, x := float64(p.end-p.first), float64(2*i-p.first-p.end+1)/2
	return [3]float64{1, x, x*x - (n*n-1)/12}
}

func (p *polynomial) value(i int) float64 {
	terms := p.terms(i)
	return p.factors[0] + p.factors[1]*terms[1] + p.factors[2]*terms[2]
}

// leverage is the share that a value has in the fit at its own place.
func (p *polynomial) leverage(i int) (share float64) {
	terms := p.terms(i)
	for k := range p.degree + 1 {
		share += terms[k] * terms[k] / p.norms[k]
	}
	return share
}
