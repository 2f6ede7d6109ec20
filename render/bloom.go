package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// bloomPass spreads the light that is too bright for the display. It halves it again and again, and adds
// the levels up. Each holds the same energy, so the sum falls off with the square of the angle, as glare in a lens does.
// A view's levels start at the corner of their textures and have zero all around them, so no other view's light gets in.
type bloomPass struct{ levels [10]renderTexture }

// leastBloomHeight is that of the coarsest level, in texels. It sets how far the glare reaches.
const leastBloomHeight = 8

func (b *bloomPass) draw(r *Renderer, v view) {
	if r.usePost("bloom_source.frag", v, 0) == nil {
		return
	}
	size := r.target.within(v.viewport).Size()
	b.fill(r, 0, size)
	p := r.use(programKey{vertex: "screen.vert", fragment: "bloom_resample.frag", features: v.features & logDepth})
	if p == nil {
		return
	}
	level := 0
	gl.Uniform2f(p.uniform("scaleAndSpread"), 2, 0.75)
	for level+1 < len(b.levels) && halved(size, level+1).Y >= leastBloomHeight {
		level++
		b.fill(r, level, size)
	}
	gl.Uniform2f(p.uniform("scaleAndSpread"), 0.5, 0.5)
	gl.Enable(gl.BLEND)
	for ; level > 0; level-- {
		b.bindLevel(r, level-1)
		b.levels[level].texture.bind()
		r.drawOver(image.Rectangle{Max: halved(size, level-1)})
	}
	gl.Disable(gl.BLEND)
	b.bindLevel(r, 0)
}

// fill draws a level with the current program, which finds the level before it bound.
func (b *bloomPass) fill(r *Renderer, level int, viewSize image.Point) {
	b.bindLevel(r, level)
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	if level > 0 {
		b.levels[level-1].texture.bind()
	}
	r.drawOver(image.Rectangle{Max: halved(viewSize, level)})
}

func (b *bloomPass) bindLevel(r *Renderer, level int) {
	r.drawInto(bloom, &b.levels[level], halved(r.target.size, level), gl.RGBA16F)
}

// halved returns the size of a level, the first of which is half the given size.
func halved(size image.Point, level int) image.Point {
	return image.Pt((size.X-1)>>(level+1)+1, (size.Y-1)>>(level+1)+1)
}

func (b *bloomPass) free() {
	for i := range b.levels {
		b.levels[i].free()
	}
}
