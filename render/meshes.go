package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/assets"
	"example.com/farplane/scene/drawlist"
)

// lastLook makes a resource unwanted once the look that last used it is retired.
type lastLook struct{ look *drawlist.Look }

func (l *lastLook) unwanted(uint64) bool { return l.look.Retired }

type meshKey = *assets.Mesh

type meshBuffers struct {
	lastLook
	vertexArray uint32
	buffers     [5]uint32 // the four attributes, and the indices
}

func (m *meshBuffers) free() {
	gl.DeleteVertexArrays(1, &m.vertexArray)
	gl.DeleteBuffers(int32(len(m.buffers)), &m.buffers[0])
}

const colorAttribute = 3

func (r *Renderer) bindMesh(d *drawlist.Draw) {
	m := r.meshes.byKey[d.Mesh]
	if m == nil {
		m = r.meshes.put(d.Mesh, new(meshBuffers))
		r.stats.UploadBytes += m.upload(d.Mesh)
	}
	m.look = d.Look
	gl.BindVertexArray(m.vertexArray)
	if len(d.Mesh.Colors) == 0 {
		gl.VertexAttrib4f(colorAttribute, 1, 1, 1, 1)
	}
}

func (m *meshBuffers) upload(mesh *assets.Mesh) (bytes int64) {
	gl.GenVertexArrays(1, &m.vertexArray)
	gl.BindVertexArray(m.vertexArray)
	gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	return attribute(0, m.buffers[0], mesh.Positions, 3, gl.FLOAT) +
		attribute(1, m.buffers[1], mesh.Normals, 3, gl.FLOAT) +
		attribute(2, m.buffers[2], mesh.UVs, 2, gl.FLOAT) +
		attribute(colorAttribute, m.buffers[3], mesh.Colors, 4, gl.UNSIGNED_BYTE) +
		store(gl.ELEMENT_ARRAY_BUFFER, m.buffers[4], mesh.Indices, gl.STATIC_DRAW)
}

func attribute[T any](location, buffer uint32, values []T, components int32, kind uint32) (bytes int64) {
	if len(values) == 0 {
		return 0
	}
	bytes = store(gl.ARRAY_BUFFER, buffer, values, gl.STATIC_DRAW)
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, components, kind, kind == gl.UNSIGNED_BYTE, 0, 0)
	return bytes
}
