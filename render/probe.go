package render

type probeState struct{}

func (r *Renderer) freeProbes() {}
