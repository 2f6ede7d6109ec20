package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/assets"
	"example.com/farplane/scene/drawlist"
)

// materialFeatures adds a draw's material to the features of its list and its geometry.
// It then takes away all that the draw does not need, so that few variants are built.
func materialFeatures(d *drawlist.Draw, f features) features {
	m, mesh := &d.Look.Material, d.Mesh
	projected := m.Texture != nil && m.Triplanar > 0
	mapped := m.Texture != nil && !projected && len(mesh.UVs) > 0
	f |= uvMapped.when(mapped) | triplanar.when(projected) | cutoff.when(m.Cutoff > 0)
	if mapped || m.DoubleSided {
		f &^= box // which has neither UVs nor back faces
	}
	hasFaces := mesh.Mode == assets.Triangles
	switch {
	case f&shadowCaster != 0 && f&cutoff == 0:
		return f & (shadowCaster | box | grouped | skinned | morphed)
	case f&shadowCaster != 0:
		return f
	case m.Unlit || f&ribbon != 0 || !hasFaces && f&flatShaded != 0:
		return f&^(hazy|fading|shadowed) | unlit
	}
	return f | glossy.when(m.Gloss > 0) | twoSided.when(m.DoubleSided && hasFaces)
}

// setMaterial sets the uniforms and textures of surface.glsl and lighting.glsl.
func (r *Renderer) setMaterial(p *program, d *drawlist.Draw, f features) {
	m := &d.Look.Material
	gl.Uniform3f(p.uniform("material"), m.Cutoff, min(m.Gloss, 1), m.Glow)
	if f&triplanar != 0 {
		gl.UniformMatrix4fv(p.uniform("textureFromRoot"), 1, false, &d.TextureFromRoot[0])
	}
	if f&(triplanar|uvMapped) != 0 {
		r.bindTexture(surfaceUnit, d.Look, m.Texture)
	}
}

// texturesOf returns a material's textures, to be uploaded ahead of its first draw. Some may be nil.
func texturesOf(m *assets.Material) [1]*assets.Texture { return [...]*assets.Texture{m.Texture} }
