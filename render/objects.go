package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/assets"
	"example.com/farplane/scene/drawlist"
)

// drawObjects leaves cubes until last. They are the floors and walls that other things cover, and covered pixels are free.
func (r *Renderer) drawObjects(draws []drawlist.Draw, shared features) {
	for _, cubes := range [...]bool{false, true} {
		for i := range draws {
			if d := &draws[i]; (d.Look.Shape == assets.Cube) == cubes {
				r.drawObject(d, shared)
			}
		}
	}
	gl.Disable(gl.CULL_FACE)
}

func (r *Renderer) drawObject(d *drawlist.Draw, shared features) {
	f := objectFeatures(d, shared)
	f |= noBaseVertex.when(r.limits.noBaseVertex && f&box != 0)
	p := r.use(programKey{vertex: "object.vert", fragment: "object.frag", features: f})
	if p == nil {
		return
	}
	r.setMaterial(p, d, f)
	setFront(d, f)
	switch {
	case f&noBaseVertex != 0:
		r.drawBoxesApart(p, d.Runs)
	case f&box != 0:
		r.drawBoxes(d.Runs)
	default:
		r.drawMesh(p, d)
	}
}

// objectFeatures returns the least that a draw needs, so that few variants are built.
func objectFeatures(d *drawlist.Draw, shared features) features {
	m, mesh := &d.Look.Material, d.Mesh
	projected := m.Texture != nil && m.Triplanar > 0
	mapped := m.Texture != nil && !projected && len(mesh.UVs) > 0
	f := shared | grouped.when(d.Grouped) | ribbon.when(mesh.Ribbon > 0) | cutoff.when(m.Cutoff > 0) |
		box.when(d.Look.Shape == assets.Cube && !mapped && !m.DoubleSided) |
		uvMapped.when(mapped) | triplanar.when(projected) | faceted.when(len(mesh.Normals) == 0)
	switch {
	case f&caster != 0 && f&cutoff == 0:
		return f & (caster | box | grouped)
	case f&caster != 0:
		return f
	case m.Unlit || mesh.Ribbon > 0:
		return f&^(hazy|fading|shadowed) | unlit
	}
	return f | glossy.when(m.Gloss > 0) | twoSided.when(m.DoubleSided)
}

func (r *Renderer) setMaterial(p *program, d *drawlist.Draw, f features) {
	m := &d.Look.Material
	gl.Uniform4f(p.uniform("material"), m.Cutoff, min(m.Gloss, 1), m.Glow, d.Mesh.Ribbon/2)
	if f&grouped != 0 {
		gl.UniformMatrix4fv(p.uniform("rootFromGroup"), 1, false, &d.RootFromGroup[0])
	}
	if f&triplanar != 0 {
		gl.UniformMatrix4fv(p.uniform("textureFromRoot"), 1, false, &d.TextureFromRoot[0])
	}
	if f&(triplanar|uvMapped) != 0 {
		r.bindTexture(d.Look)
	}
}

func setFront(d *drawlist.Draw, f features) {
	// An open mesh casts a shadow whichever side the sun is on.
	openCaster := f&caster != 0 && d.Look.Shape == assets.NoShape
	enable(gl.CULL_FACE, d.Front != drawlist.EitherWay && !d.Look.Material.DoubleSided && f&ribbon == 0 && !openCaster)
	if d.Front == drawlist.Clockwise {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}
}

func (r *Renderer) drawMesh(p *program, d *drawlist.Draw) {
	r.bindMesh(d)
	first := p.uniform("firstInstance")
	for _, run := range d.Runs {
		gl.Uniform1i(first, run.First)
		gl.DrawElementsInstanced(gl.TRIANGLES, int32(len(d.Mesh.Indices)), gl.UNSIGNED_INT, nil, run.Count)
		r.drew(len(d.Mesh.Indices) / 3 * int(run.Count))
	}
}

// trianglesPerFlush is how much a software driver is given before it is told to start.
const trianglesPerFlush = 12_000

// drew counts a draw call. A software driver shades vertices on this thread, and
// fills no pixel until it is flushed. Flushing now and then sets its other
// threads to work meanwhile, and keeps the triangles that are waiting in the cache.
func (r *Renderer) drew(triangles int) {
	r.stats.DrawCalls++
	if r.unflushed += triangles; r.driver.Software && r.unflushed >= trianglesPerFlush {
		gl.Flush()
		r.unflushed = 0
	}
}
