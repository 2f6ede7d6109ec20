// Package plymesh reads PLY files that have faces.
package plymesh

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/ply"
)

// mesh is a file's vertices and faces as it gives them. What it lacks is nil.
type mesh struct {
	job  *draft.Job
	in   *ply.Reader
	size int

	positions []mgl64.Vec3 // NaN for one that cannot be read
	normals   []mgl32.Vec3
	uvs       []mgl64.Vec2
	colors    []mgl32.Vec3
	brightest float32 // of the vertices and the faces

	corners    []int32      // of all faces; -1 for an index that cannot be one
	cornerUVs  []mgl64.Vec2 // one for each corner
	ends       []int32      // where each face ends among the corners
	faceColors []mgl32.Vec3
	textures   []int32 // for each face

	badVertices, badFaces int
	firstBad              string
}

// Read parses a PLY file.
func Read(job *draft.Job, data []byte) (*draft.Model, error) {
	m := &mesh{job: job, size: len(data)}
	err := m.read(data)
	var model *draft.Model
	if err == nil {
		model, err = m.model()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", job.Path, err)
	}
	return model, nil
}

func (m *mesh) read(data []byte) (err error) {
	if m.in, err = ply.NewReader(bytes.NewReader(data)); err != nil {
		return err
	}
	if !m.in.HasFaces() {
		return errors.New("the file has no faces, so it is a point cloud; open it with package scene/points")
	}
	for i := range m.in.Elements {
		switch e := &m.in.Elements[i]; {
		case e.Name == "vertex" && e == m.in.Element("vertex"):
			err = m.readVertices(e)
		case (e.Name == "face" || e.Name == "tristrips") && e.Count > 0 && len(m.ends) == 0:
			err = m.readFaces(e)
		default:
			err = m.in.Skip(e)
		}
		if errors.Is(err, ply.ErrCutOff) {
			m.job.Warnf("The file is cut off at %s; the whole faces before that are kept.", m.in.Place())
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// each reads an element's records, and tells visit whether each is valid.
func (m *mesh) each(e *ply.Element, visit func(valid bool)) error {
	if e.Count > draft.MaxVertices {
		return fmt.Errorf("the model passes the limit of %d vertices or faces; divide it into several files", draft.MaxVertices)
	}
	for i := range e.Count {
		err := m.in.Next(e)
		if err != nil && !errors.Is(err, ply.ErrBadRecord) {
			return err
		}
		if visit(err == nil); len(m.corners)-2*len(m.ends) > draft.MaxTriangles {
			return fmt.Errorf("the model passes the limit of %d triangles; divide it into several files", draft.MaxTriangles)
		}
		if i%(1<<16) == 0 {
			m.job.Report(int(m.in.Offset()), m.size)
			if err := m.job.Stopped(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *mesh) noteBad(count *int) {
	if *count++; m.firstBad == "" {
		m.firstBad = m.in.Place()
	}
}

// finite returns v, or 0 if it is out of range.
func finite(v float64) float64 {
	if draft.InRange(v) {
		return v
	}
	return 0
}

func (m *mesh) vector(at [3]int) mgl64.Vec3 {
	return mgl64.Vec3{m.in.Values[at[0]], m.in.Values[at[1]], m.in.Values[at[2]]}
}

// color reads a colour. One of whole numbers runs to 255 however dark the model is.
func (m *mesh) color(e *ply.Element, at [3]int) (c mgl32.Vec3) {
	for i, v := range m.vector(at) {
		c[i] = float32(finite(v))
	}
	if m.brightest = max(m.brightest, c[0], c[1], c[2]); e.Properties[at[0]].Type.IsInteger() {
		m.brightest = max(m.brightest, 255)
	}
	return c
}

func (m *mesh) readVertices(e *ply.Element) error {
	position, placed := e.Triple("x", "y", "z")
	if !placed {
		return errors.New("the vertices need the properties x, y and z; export the file again")
	}
	normal, hasNormals := e.Triple("nx", "ny", "nz")
	color, colored := e.Color()
	u, v := e.Find("s", "u", "texture_u", "texture_s"), e.Find("t", "v", "texture_v", "texture_t")
	return m.each(e, func(valid bool) {
		p := m.vector(position)
		if !valid || !draft.InRange(p[0]) || !draft.InRange(p[1]) || !draft.InRange(p[2]) {
			p[0] = math.NaN()
			m.noteBad(&m.badVertices)
		}
		if m.positions = append(m.positions, p); hasNormals {
			m.normals = append(m.normals, draft.Direction(m.vector(normal)))
		}
		if colored {
			m.colors = append(m.colors, m.color(e, color))
		}
		if u >= 0 && v >= 0 {
			m.uvs = append(m.uvs, mgl64.Vec2{finite(m.in.Values[u]), 1 - finite(m.in.Values[v])})
		}
	})
}

func index(v float64) int32 {
	if v >= 0 && v <= draft.MaxVertices {
		return int32(v)
	}
	return -1
}

func (m *mesh) readFaces(e *ply.Element) error {
	corners, uvs, texture := e.FindList("vertex_indices", "vertex_index"), e.FindList("texcoord"), e.Find("texnumber")
	color, colored := e.Color()
	if corners < 0 {
		return errors.New("the faces need a list called vertex_indices; export the file again")
	}
	return m.each(e, func(valid bool) {
		list := m.in.Lists[corners]
		if !valid {
			m.noteBad(&m.badFaces)
			return
		} else if e.Name == "tristrips" {
			m.addStrips(list)
			return
		}
		for i, v := range list {
			if m.corners = append(m.corners, index(v)); uvs >= 0 {
				var uv mgl64.Vec2
				if all := m.in.Lists[uvs]; len(all) == 2*len(list) {
					uv = mgl64.Vec2{finite(all[2*i]), 1 - finite(all[2*i+1])}
				}
				m.cornerUVs = append(m.cornerUVs, uv)
			}
		}
		if m.ends = append(m.ends, int32(len(m.corners))); colored {
			m.faceColors = append(m.faceColors, m.color(e, color))
		}
		if texture >= 0 {
			m.textures = append(m.textures, index(m.in.Values[texture]))
		}
	})
}

// addStrips adds the triangles of strips, each of which ends at a -1.
func (m *mesh) addStrips(list []float64) {
	for start, i := 0, 0; i < len(list); i++ {
		if list[i] < 0 {
			start = i + 1
		} else if i >= start+2 {
			a, b, c := index(list[i-2]), index(list[i-1]), index(list[i])
			if (i-start)%2 == 1 {
				a, b = b, a
			}
			if a != b && b != c && a != c {
				m.corners = append(m.corners, a, b, c)
				m.ends = append(m.ends, int32(len(m.corners)))
			}
		}
	}
}
