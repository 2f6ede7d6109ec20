package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
)

// look is a material, and how its texture lies on a primitive.
type look struct {
	draft.Material
	uvSet       whole
	imageFromUV mgl64.Mat3
}

func (r *reader) look(index *whole) (look, error) {
	if index == nil {
		return look{Material: draft.Material{Color: color.NRGBA{255, 255, 255, 255}}}, nil
	}
	if l, ok := r.looks[*index]; ok {
		return l, nil
	}
	m, err := item(r.doc.Materials, "materials", *index)
	if err != nil {
		return look{}, err
	}
	l, err := r.material(m)
	if err != nil {
		return l, fmt.Errorf("materials[%d]: %w", *index, err)
	}
	r.looks[*index] = l
	return l, nil
}

func (r *reader) material(m *material) (l look, err error) {
	pbr := &m.PBRMetallicRoughness
	factor, use := pbr.BaseColorFactor, pbr.BaseColorTexture
	if d := m.Extensions.Diffuse; d != nil && factor == nil && use == nil {
		factor, use = d.DiffuseFactor, d.DiffuseTexture
	}
	if len(factor) == 3 {
		factor = append(factor, 1)
	}
	base, emissive := mgl64.Vec4{1, 1, 1, 1}, mgl64.Vec3{}
	if err := cmp.Or(fill(base[:], factor, "baseColorFactor"), fill(emissive[:], m.EmissiveFactor, "emissiveFactor")); err != nil {
		return l, err
	}
	if use != nil {
		if err := r.useTexture(&l, use); err != nil {
			return l, err
		}
	}
	if m.NormalTexture || m.OcclusionTexture || m.EmissiveTexture || pbr.MetallicRoughnessTexture {
		r.job.Warn("Textures other than the base colour are ignored.")
	}
	l.DoubleSided, l.Unlit, l.Cutoff = m.DoubleSided, bool(m.Extensions.Unlit), r.cutoff(m)
	if l.Cutoff == 0 {
		base[3] = 1
	}
	// A factor that scales an ignored texture says little by itself.
	if pbr.RoughnessFactor != nil && !pbr.MetallicRoughnessTexture {
		l.Gloss = float32(draft.Unit(1 - *pbr.RoughnessFactor))
	}
	if !l.Unlit && !bool(m.EmissiveTexture) {
		if e := m.Extensions.Emissive; e != nil && e.EmissiveStrength != nil {
			emissive = emissive.Mul(min(*e.EmissiveStrength, 1e6))
		}
		base, l.Glow = glowing(base, emissive)
	}
	if l.Color = encodeColor(base); l.Color == (color.NRGBA{}) {
		l.Color.R = 1 // a scene takes the zero colour for its default, which is not clear
	}
	return l, nil
}

// glowing returns one colour, and a multiple of it to give off, that stand for
// a base and an emissive colour. The brighter of the two gives the hue.
func glowing(base mgl64.Vec4, emissive mgl64.Vec3) (mgl64.Vec4, float32) {
	glow, lit := max(emissive[0], emissive[1], emissive[2]), max(base[0], base[1], base[2])
	switch {
	case glow <= 0:
		return base, 0
	case glow < lit:
		return base, float32(glow / lit)
	}
	return emissive.Mul(1 / max(glow, 1)).Vec4(base[3]), float32(max(glow, 1))
}

func (r *reader) cutoff(m *material) float32 {
	switch m.AlphaMode {
	case "MASK":
		if m.AlphaCutoff != nil {
			return float32(min(max(*m.AlphaCutoff, 0), 2))
		}
	case "BLEND":
		r.job.Warn("Blended materials are drawn as masks: solid where alpha is at least a half, and absent elsewhere.")
	default:
		return 0
	}
	return 0.5
}

func (r *reader) useTexture(l *look, use *textureUse) error {
	l.uvSet, l.imageFromUV = use.TexCoord, mgl64.Ident3()
	if t := use.Extensions.Transform; t != nil {
		offset, scale := mgl64.Vec2{}, mgl64.Vec2{1, 1}
		if err := cmp.Or(fill(offset[:], t.Offset, "offset"), fill(scale[:], t.Scale, "scale")); err != nil {
			return fmt.Errorf("KHR_texture_transform: %w", err)
		}
		if max(scale.Len(), offset.Len()) > 1e6 {
			return errors.New("KHR_texture_transform: the scale or offset is past the limit of 1,000,000")
		}
		// The turn is counter-clockwise on the image, whose V points down.
		sin, cos := math.Sincos(t.Rotation)
		l.imageFromUV = mgl64.Mat3{cos * scale[0], -sin * scale[0], 0, sin * scale[1], cos * scale[1], 0, offset[0], offset[1], 1}
		l.uvSet = *cmp.Or(t.TexCoord, &use.TexCoord)
	}
	t, err := item(r.doc.Textures, "textures", use.Index)
	if err != nil {
		return err
	}
	if t.Sampler != nil {
		s, err := item(r.doc.Samplers, "samplers", *t.Sampler)
		if err != nil {
			return fmt.Errorf("textures[%d]: %w", use.Index, err)
		}
		const nearest = 9728
		l.Texture = draft.Texture{Wrap: [2]draft.Wrap{wrap(s.WrapS), wrap(s.WrapT)}, Nearest: s.MagFilter == nearest}
	}
	source := cmp.Or(t.Source, t.Extensions.WebP.Source)
	if source == nil {
		r.job.Warn("Textures with no image in a supported format are left out.")
		return nil
	}
	l.Texture.Image, err = r.image(*source)
	return err
}

func wrap(code whole) draft.Wrap {
	switch code {
	case 33071:
		return draft.Clamp
	case 33648:
		return draft.Mirror
	}
	return draft.Repeat
}

// image returns nil, after a warning, for an image that cannot be read.
func (r *reader) image(index whole) (decoded *image.NRGBA, err error) {
	if decoded, ok := r.images[index]; ok {
		return decoded, nil
	}
	p, err := item(r.doc.Images, "images", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	if p.BufferView != nil {
		if data, _, err = r.view(*p.BufferView); err == nil {
			err = r.spend(len(data))
		}
		if err != nil {
			return nil, fmt.Errorf("images[%d]: %w", index, err)
		}
	} else if p.URI != "" {
		data, err = r.fetch(p.URI)
	}
	if err == nil {
		decoded, err = r.job.Image(data)
	}
	if r.images[index] = decoded; err != nil {
		return nil, r.job.SkipTexture(label("images", index, p.URI), err)
	}
	return decoded, nil
}
