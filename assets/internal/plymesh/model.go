package plymesh

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/polygon"
	"example.com/farplane/internal/textfile"
)

// corner is what makes a vertex distinct where faces have attributes of their own.
type corner struct {
	vertex, texture int32
	uv              mgl64.Vec2
	color           mgl32.Vec3
}

// assembler makes a surface for each texture.
type assembler struct {
	*mesh
	images   []string
	surfaces []*draft.Geometry // the first for faces with no texture
	// A vertex's first use is kept in a slice, and any that differ from it in a map. Both hold its index plus 1.
	first []firstUse
	more  map[corner]uint32

	divider polygon.Divider
	outline []mgl64.Vec3
}

type firstUse struct {
	corner, face int32
	index        uint32
}

func (m *mesh) model() (*draft.Model, error) {
	a := assembler{mesh: m, first: make([]firstUse, len(m.positions)), more: map[corner]uint32{}}
	for _, comment := range m.in.Comments {
		if word, name, _ := strings.Cut(comment, " "); strings.EqualFold(word, "TextureFile") && (m.uvs != nil || m.cornerUVs != nil) {
			a.images = append(a.images, strings.TrimSpace(name))
		}
	}
	a.surfaces = make([]*draft.Geometry, 1+len(a.images))
	faces := len(m.ends) + m.badFaces
	for face, start := 0, int32(0); face < len(m.ends); face, start = face+1, m.ends[face] {
		if err := a.addFace(int32(face), start, m.ends[face]); err != nil {
			return nil, fmt.Errorf("face %d: %w", face, err)
		}
	}
	switch {
	case faces == 0:
		return nil, fmt.Errorf("%s: the file is cut off before its first face; copy or export it again", m.in.Place())
	case 2*m.badFaces > faces:
		return nil, fmt.Errorf("%s: %d of %d faces cannot be read, or use a vertex that is bad or missing; export the file again", m.firstBad, m.badFaces, faces)
	case m.firstBad != "":
		m.job.Warnf("Left out: %d of the vertices and %d of the faces. The first is at %s.", m.badVertices, m.badFaces, m.firstBad)
	}
	node := draft.Node{Parent: -1, ParentFromNode: mgl64.Ident4(), Movable: true}
	for i, g := range a.surfaces {
		if g != nil {
			surface, err := a.surface(i, g)
			if err != nil {
				return nil, err
			}
			node.Surfaces = append(node.Surfaces, surface)
		}
	}
	return &draft.Model{Nodes: []draft.Node{node}}, nil
}

func (a *assembler) addFace(face, start, end int32) error {
	a.outline = a.outline[:0]
	for _, v := range a.corners[start:end] {
		if v >= 0 && int(v) < len(a.positions) && !math.IsNaN(a.positions[v][0]) {
			a.outline = append(a.outline, a.positions[v])
		}
	}
	if len(a.outline) < max(int(end-start), 3) {
		a.badFaces, a.firstBad = a.badFaces+1, cmp.Or(a.firstBad, fmt.Sprint("face ", face))
		return nil
	}
	order := []int{0, 1, 2}
	if len(a.outline) > 3 {
		var err error
		if order, err = a.divider.Divide(a.outline); err != nil {
			return err
		}
	}
	for _, i := range order {
		a.addCorner(start+int32(i), face)
	}
	return nil
}

func (a *assembler) cornerAt(at, face int32) (c corner) {
	c.vertex, c.texture = a.corners[at], 1
	if a.textures != nil {
		c.texture += a.textures[face]
	}
	if int(c.texture) > len(a.images) {
		c.texture = 0
	}
	if a.cornerUVs != nil && c.texture > 0 {
		c.uv = a.cornerUVs[at]
	} else if c.texture > 0 {
		c.uv = a.uvs[c.vertex]
	}
	if a.colors != nil {
		c.color = a.colors[c.vertex]
	} else if a.faceColors != nil {
		c.color = a.faceColors[face]
	}
	return c
}

func (a *assembler) addCorner(at, face int32) {
	c := a.cornerAt(at, face)
	if a.surfaces[c.texture] == nil {
		a.surfaces[c.texture] = &draft.Geometry{VerticesPerPrimitive: 3}
	}
	g, first := a.surfaces[c.texture], &a.first[c.vertex]
	index := first.index
	switch {
	case index == 0:
		index = a.addVertex(g, c)
		*first = firstUse{at, face, index}
	case a.cornerAt(first.corner, first.face) != c:
		if index = a.more[c]; index == 0 {
			index = a.addVertex(g, c)
			a.more[c] = index
		}
	}
	g.Indices = append(g.Indices, index-1)
}

// addVertex returns the new vertex's index plus 1. A texture takes the place of colours.
func (a *assembler) addVertex(g *draft.Geometry, c corner) uint32 {
	if g.Positions = append(g.Positions, a.positions[c.vertex]); a.normals != nil {
		g.Normals = append(g.Normals, a.normals[c.vertex])
	}
	if c.texture > 0 {
		g.UVs = append(g.UVs, c.uv)
	} else if a.colors != nil || a.faceColors != nil {
		full := 1.0
		if a.brightest > 255 {
			full = 65535
		} else if a.brightest >= 2 {
			full = 255
		}
		channel := func(i int) uint8 { return draft.Byte(float64(c.color[i]) / full) }
		g.Colors = append(g.Colors, color.NRGBA{channel(0), channel(1), channel(2), 255})
	}
	return uint32(len(g.Positions))
}

func (a *assembler) surface(texture int, g *draft.Geometry) (draft.Surface, error) {
	g.MendNormals()
	s := draft.Surface{Geometry: g, Material: material.Material{DoubleSided: true}, Color: color.NRGBA{200, 200, 200, 255}, FeatureTable: -1}
	if texture > 0 {
		name := a.images[texture-1]
		file, err := a.job.Find(a.job.Path, name)
		if err != nil {
			return s, a.job.SkipTexture(textfile.Quote(name), err)
		}
		image, err := a.job.Image(file.Data)
		if err != nil {
			return s, a.job.SkipTexture(textfile.Quote(name), err)
		}
		s.Material.Texture = &material.Texture{Image: image}
		g.Periodic = draft.Periodic(s.Material.Texture)
	}
	if texture > 0 || g.Colors != nil {
		s.Color = color.NRGBA{255, 255, 255, 255}
	}
	return s, nil
}
