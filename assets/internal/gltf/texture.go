package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
)

type textureUse struct {
	Index, TexCoord whole
	Scale, Strength *float64 // of a normal map, and of an occlusion map
	Extensions      struct {
		Transform *struct {
			Offset, Scale []float64
			Rotation      float64
			TexCoord      *whole
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source *whole
	Extensions      struct {
		WebP struct{ Source *whole } `json:"EXT_texture_webp"`
	}
}

type picture struct {
	URI        string
	BufferView *whole
}

type sampler struct{ MagFilter, WrapS, WrapT whole }

// uvSets has bit n set if a primitive has TEXCOORD_n.
type uvSets uint8

var uvAttributes = [...]string{"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3", "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7"}

func uvSetsOf(p *primitive) (sets uvSets) {
	for i, name := range uvAttributes {
		if _, ok := p.Attributes[name]; ok {
			sets |= 1 << i
		}
	}
	return sets
}

// uvSource says how one of a mesh's lists of UVs is made: from an attribute, by
// the transform of the first texture that uses it. The zero uvSource is unused.
type uvSource struct {
	attribute   string
	imageFromUV mgl64.Mat3
	periodic    [2]bool // as draft.Geometry.Periodic
}

// textureMap reads a texture, and finds it a list of UVs in the appearance. It returns
// the zero Map for no use, and after a warning for a texture that is left out.
func (r *reader) textureMap(l *appearance, use *textureUse, sets uvSets) (material.Map, error) {
	if use == nil {
		return material.Map{}, nil
	}
	set, imageFromUV, err := use.placement()
	if err != nil {
		return material.Map{}, err
	}
	t, err := r.texture(use.Index)
	if t == nil {
		return material.Map{}, err
	}
	if sets>>set&1 == 0 {
		r.job.Warn("Textures are left off primitives that lack their texture coordinates.")
		return material.Map{}, nil
	}
	periodic := draft.Periodic(t)
	for i := range l.uvs {
		source, m := &l.uvs[i], material.Map{Texture: t, SecondUVs: i == 1}
		switch {
		case source.attribute == "":
			*source = uvSource{uvAttributes[set], imageFromUV, periodic}
		case source.attribute != uvAttributes[set]:
			continue
		case source.imageFromUV == imageFromUV:
			source.periodic = [2]bool{source.periodic[0] && periodic[0], source.periodic[1] && periodic[1]}
		case math.Abs(source.imageFromUV.Det()) < 1e-12:
			continue
		default:
			source.periodic = [2]bool{}
			for k, x := range imageFromUV.Mul3(source.imageFromUV.Inv()) {
				m.ImageFromUV[k] = float32(x)
			}
		}
		return m, nil
	}
	r.job.Warn("Textures that need a third set of texture coordinates are left out.")
	return material.Map{}, nil
}

// placement returns the set of UVs that a texture follows, and their transform.
func (use *textureUse) placement() (set whole, imageFromUV mgl64.Mat3, err error) {
	t := use.Extensions.Transform
	if t == nil {
		return use.TexCoord, mgl64.Ident3(), nil
	}
	offset, scale := mgl64.Vec2{}, mgl64.Vec2{1, 1}
	if err := cmp.Or(fill(offset[:], t.Offset, "offset"), fill(scale[:], t.Scale, "scale")); err != nil {
		return 0, imageFromUV, fmt.Errorf("KHR_texture_transform: %w", err)
	}
	if max(scale.Len(), offset.Len()) > 1e6 {
		return 0, imageFromUV, errors.New("KHR_texture_transform: the scale or offset is past the limit of 1,000,000")
	}
	// The turn is counter-clockwise on the image, whose V points down.
	sin, cos := math.Sincos(t.Rotation)
	imageFromUV = mgl64.Mat3{cos * scale[0], -sin * scale[0], 0, sin * scale[1], cos * scale[1], 0, offset[0], offset[1], 1}
	return *cmp.Or(t.TexCoord, &use.TexCoord), imageFromUV, nil
}

// texture returns nil, after a warning, for a texture whose image cannot be read.
func (r *reader) texture(index whole) (*material.Texture, error) {
	source, err := item(r.doc.Textures, "textures", index)
	if err != nil {
		return nil, err
	}
	var t material.Texture
	if source.Sampler != nil {
		if t, err = r.sampler(*source.Sampler); err != nil {
			return nil, fmt.Errorf("textures[%d]: %w", index, err)
		}
	}
	picture := cmp.Or(source.Source, source.Extensions.WebP.Source)
	if picture == nil {
		r.job.Warn("Textures with no image in a supported format are left out.")
		return nil, nil
	}
	t.Image, err = r.image(*picture)
	return r.job.Texture(t), err
}

// sampler returns a texture with no image. Values that glTF does not define mean the default.
func (r *reader) sampler(index whole) (material.Texture, error) {
	const nearest, linear, repeat, clamp, mirror = 9728, 9729, 10497, 33071, 33648
	s, err := item(r.doc.Samplers, "samplers", index)
	if err != nil {
		return material.Texture{}, err
	}
	wrap := func(name string, code whole) material.Wrap {
		switch code {
		case clamp:
			return material.Clamp
		case mirror:
			return material.Mirror
		case 0, repeat:
		default:
			r.job.Warnf("In samplers[%d], %s is %d, not %d, %d or %d, so the texture repeats.", index, name, code, repeat, clamp, mirror)
		}
		return material.Repeat
	}
	if s.MagFilter != 0 && s.MagFilter != nearest && s.MagFilter != linear {
		r.job.Warnf("In samplers[%d], magFilter is %d, not %d or %d, so the filter is linear.", index, s.MagFilter, nearest, linear)
	}
	return material.Texture{WrapU: wrap("wrapS", s.WrapS), WrapV: wrap("wrapT", s.WrapT), Nearest: s.MagFilter == nearest}, nil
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
