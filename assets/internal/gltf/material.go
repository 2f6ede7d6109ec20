package gltf

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
)

// materialSource is a material of the JSON.
type materialSource struct {
	PBRMetallicRoughness struct {
		BaseColorFactor                            []float64
		MetallicFactor, RoughnessFactor            *float64
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	}
	EmissiveFactor                                   []float64
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse
	AlphaMode                                        string
	AlphaCutoff                                      *float64
	DoubleSided                                      bool
	Extensions                                       struct {
		Unlit        present                              `json:"KHR_materials_unlit"`
		Emissive     struct{ EmissiveStrength *float64 }  `json:"KHR_materials_emissive_strength"`
		Transmission struct{ TransmissionFactor float64 } `json:"KHR_materials_transmission"`
		Specular     *struct {
			DiffuseFactor, SpecularFactor             []float64
			GlossinessFactor                          *float64
			DiffuseTexture, SpecularGlossinessTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// appearance is a material with its base colour, and the UVs that its textures need.
type appearance struct {
	material.Material
	color color.NRGBA
	uvs   [2]uvSource // of Mesh.UVs and Mesh.UVs2
}

// appearanceKey tells apart the uses of a material by primitives with different sets of UVs.
type appearanceKey struct {
	material whole
	uvSets   uvSets
}

// appearance returns the material of a primitive.
func (r *reader) appearance(p *primitive) (*appearance, error) {
	if p.Material == nil {
		return &appearance{color: color.NRGBA{255, 255, 255, 255}}, nil
	}
	key := appearanceKey{*p.Material, uvSetsOf(p)}
	if r.appearances[key] == nil {
		source, err := item(r.doc.Materials, "materials", key.material)
		if err != nil {
			return nil, err
		}
		l := &appearance{}
		if err = l.setFactors(source); err == nil {
			err = r.setTextures(l, source, key.uvSets)
		}
		if err != nil {
			return nil, fmt.Errorf("materials[%d]: %w", key.material, err)
		}
		// A fully rough dielectric is all but Lambertian, which is much cheaper to draw.
		if !l.Unlit && l.Shading == material.Simple && (l.Gloss > 0 || l.PhysicallyBased()) {
			l.Shading = material.MetallicRoughness
		}
		r.appearances[key] = l
	}
	return r.appearances[key], nil
}

func (l *appearance) setFactors(m *materialSource) error {
	pbr := &m.PBRMetallicRoughness
	base, emissive, specular := mgl64.Vec4{1, 1, 1, 1}, mgl64.Vec3{}, mgl64.Vec3{}
	factor, name := pbr.BaseColorFactor, "baseColorFactor"
	l.Metallic, l.Gloss = unitFactor(pbr.MetallicFactor), 1-unitFactor(pbr.RoughnessFactor)
	if s := m.Extensions.Specular; s != nil { // the rest is then only a fallback
		factor, name, specular = s.DiffuseFactor, "diffuseFactor", mgl64.Vec3{1, 1, 1}
		l.Shading, l.Metallic, l.Gloss = material.SpecularGlossiness, 0, unitFactor(s.GlossinessFactor)
		if err := fill(specular[:], s.SpecularFactor, "specularFactor"); err != nil {
			return err
		}
	}
	if len(factor) == 3 {
		factor = append(factor, 1)
	}
	if err := cmp.Or(fill(base[:], factor, name), fill(emissive[:], m.EmissiveFactor, "emissiveFactor")); err != nil {
		return err
	}
	if strength := m.Extensions.Emissive.EmissiveStrength; strength != nil {
		emissive = emissive.Mul(min(max(*strength, 0), 1e6))
	}
	l.Specular, l.Emissive = clamped(specular, 1), clamped(emissive, 1e6)
	if m.Extensions.Unlit {
		l.Material = material.Material{Unlit: true}
	}
	l.DoubleSided = m.DoubleSided
	base[3] = l.setAlpha(m, base[3])
	if l.color = encodeColor(base); l.color == (color.NRGBA{}) {
		l.color.R = 1 // a scene takes the zero colour for its default, which is not clear
	}
	return nil
}

// setAlpha applies the alpha mode, and returns the alpha of the base colour.
func (l *appearance) setAlpha(m *materialSource, alpha float64) float64 {
	switch m.AlphaMode {
	case "MASK":
		l.Cutoff = float32(min(max(*cmp.Or(m.AlphaCutoff, new(0.5)), 0), 2))
	case "BLEND":
		l.Blend = true
	}
	if l.Cutoff == 0 && !l.Blend {
		alpha = 1
	}
	// Glass that refracts is drawn as glass that is merely clear. Metal transmits nothing.
	const clearest = 0.85
	if through := draft.Unit(m.Extensions.Transmission.TransmissionFactor); through > 0 && l.Cutoff == 0 && !l.Unlit {
		if m.PBRMetallicRoughness.MetallicRoughnessTexture == nil {
			through *= 1 - float64(l.Metallic)
		}
		l.Blend, alpha = l.Blend || through > 0, alpha*(1-clearest*through)
	}
	return alpha
}

// unitFactor returns a factor from 0 to 1, which is 1 if the file leaves it out.
func unitFactor(x *float64) float32 {
	if x == nil {
		return 1
	}
	return float32(draft.Unit(*x))
}

func clamped(v mgl64.Vec3, most float64) (out mgl32.Vec3) {
	for i, x := range v {
		out[i] = float32(min(max(x, 0), most))
	}
	return out
}

func (r *reader) setTextures(l *appearance, m *materialSource, sets uvSets) error {
	base, roughness := m.PBRMetallicRoughness.BaseColorTexture, m.PBRMetallicRoughness.MetallicRoughnessTexture
	if s := m.Extensions.Specular; s != nil {
		base, roughness = s.DiffuseTexture, s.SpecularGlossinessTexture
	}
	baseMap, err := r.textureMap(l, base, sets)
	if l.Texture = baseMap.Texture; err != nil || l.Unlit {
		return err
	}
	var maps material.Maps
	normal, occlusion, emissive := m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture
	if normal != nil {
		if maps.NormalScale = float32(min(max(*cmp.Or(normal.Scale, new(1.0)), -1e6), 1e6)); maps.NormalScale == 0 {
			normal = nil
		}
	}
	if occlusion != nil {
		if maps.OcclusionStrength = unitFactor(occlusion.Strength); maps.OcclusionStrength == 0 {
			occlusion = nil
		}
	}
	if l.Emissive == (mgl32.Vec3{}) {
		emissive = nil
	}
	for i, use := range [...]*textureUse{roughness, normal, occlusion, emissive} {
		dest := maps.All()[i]
		if *dest, err = r.textureMap(l, use, sets); err != nil {
			return err
		}
		if dest.Texture != nil {
			l.Maps = &maps
		}
	}
	// A factor of 1 that was meant to scale a texture would make the whole surface glow, or metal.
	if emissive != nil && maps.Emissive.Texture == nil {
		l.Emissive = mgl32.Vec3{}
	}
	if roughness != nil && maps.Roughness.Texture == nil {
		l.Metallic, l.Specular = 0, l.Specular.Mul(0.04)
	}
	return nil
}
