package render

// skyPass fills the pixels that nothing covers yet.
type skyPass struct{ stateless }

func (skyPass) draw(r *Renderer, v view) {
	if v.Environment.Sky && r.use(programKey{vertex: "screen.vert", fragment: "sky.frag", features: v.features & (logDepth | highQuality)}) != nil {
		r.drawTriangle()
	}
}
