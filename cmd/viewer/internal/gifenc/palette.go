package gifenc

import (
	"math"
	"slices"
)

// maxColours leaves one of a table's 256 indexes for transparency.
const maxColours = 255

// palette chooses a frame's colours by splitting groups of the wanted ones, the
// worst group first, until all are close enough or the table is full.
type palette struct {
	place   map[rgb]int // of each colour in samples
	samples []sample
	groups  []group
	colors  []rgb
}

// sample is a colour that stale pixels want.
type sample struct {
	color  rgb
	limit  int16   // the tightest of their limits
	weight float64 // grows with their number, and with how plainly they show errors
}

type group struct {
	samples []sample
	mean    [3]float64
	axis    int     // the channel that varies most
	cost    float64 // the weighted squared error; 0 once the mean is good enough
}

// fit returns colours for the stale pixels, and widens the limit of any that is
// left without a colour close enough.
func (p *palette) fit(pixels []pixel) []rgb {
	p.count(pixels)
	p.groups, p.colors = p.groups[:0], p.colors[:0]
	if len(p.samples) == 0 {
		return nil
	}
	p.groups = append(p.groups, newGroup(p.samples))
	for len(p.groups) < maxColours {
		worst := &p.groups[0]
		for i := range p.groups {
			if p.groups[i].cost > worst.cost {
				worst = &p.groups[i]
			}
		}
		if worst.cost == 0 {
			break
		}
		low, high := worst.split()
		*worst = low
		p.groups = append(p.groups, high)
	}
	for i, g := range p.groups {
		p.colors = append(p.colors, g.color())
		for _, s := range g.samples {
			p.place[s.color] = i // from here on, its place in colours
		}
	}
	for i := range pixels {
		if px := &pixels[i]; px.stale() {
			px.limit = max(px.limit, gap(px.want, p.colors[p.place[px.want]]))
		}
	}
	return p.colors
}

func (p *palette) count(pixels []pixel) {
	if p.place == nil {
		p.place = map[rgb]int{}
	}
	clear(p.place)
	p.samples = p.samples[:0]
	for _, px := range pixels {
		if !px.stale() {
			continue
		}
		i, seen := p.place[px.want]
		if !seen {
			i = len(p.samples)
			p.place[px.want] = i
			p.samples = append(p.samples, sample{color: px.want, limit: px.limit})
		}
		s, slack := &p.samples[i], float64(px.limit+1)
		s.limit = min(s.limit, px.limit)
		s.weight += 1 / (slack * slack)
	}
	for i := range p.samples { // or a sky would take every colour from a small marker
		p.samples[i].weight = math.Sqrt(p.samples[i].weight)
	}
}

func (c rgb) channels() [3]float64 { return [3]float64{float64(c.r), float64(c.g), float64(c.b)} }

func newGroup(samples []sample) group {
	g := group{samples: samples}
	var weight float64
	for _, s := range samples {
		weight += s.weight
		for k, v := range s.color.channels() {
			g.mean[k] += s.weight * v
		}
	}
	for k := range g.mean {
		g.mean[k] /= weight
	}

	// Half the limit is spent here; the other half is the compressor's choice.
	color, good := g.color(), true
	var spread [3]float64
	for _, s := range samples {
		good = good && gap(s.color, color) <= s.limit/2
		for k, v := range s.color.channels() {
			spread[k] += s.weight * (v - g.mean[k]) * (v - g.mean[k])
		}
	}
	if !good {
		g.axis, g.cost = slices.Index(spread[:], slices.Max(spread[:])), spread[0]+spread[1]+spread[2]
	}
	return g
}

func (g group) color() rgb {
	return rgb{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5)}
}

// split parts the group at its mean.
func (g group) split() (low, high group) {
	n := 0
	for i, s := range g.samples {
		if s.color.channels()[g.axis] < g.mean[g.axis] {
			g.samples[n], g.samples[i] = s, g.samples[n]
			n++
		}
	}
	return newGroup(g.samples[:n]), newGroup(g.samples[n:])
}
