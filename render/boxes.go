package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

// boxes draws cubes with six triangles each, and thousands to a draw. Instancing
// so small a mesh would leave most lanes of a GPU, or of a CPU's vector unit, idle.
// vertex.glsl works out the instance and the corner from the vertex's number.
type boxes struct {
	vertexArray, indices uint32
	// The arguments of one multi-draw.
	counts, bases []int32
	offsets       []uintptr // all zero
}

const (
	boxVertices  = 8
	boxIndices   = 18
	boxesPerDraw = 4096
)

func (b *boxes) init() {
	// Three faces that share vertex 0. The last vertex of each triangle is the one
	// across its face from vertex 0, and gives the whole face its normal.
	faces := [boxIndices]uint16{0, 2, 6, 4, 0, 6, 0, 4, 5, 1, 0, 5, 0, 1, 3, 2, 0, 3}
	indices := make([]uint16, 0, boxesPerDraw*boxIndices)
	for i := range uint16(boxesPerDraw) {
		for _, corner := range faces {
			indices = append(indices, i*boxVertices+corner)
		}
	}
	gl.GenVertexArrays(1, &b.vertexArray)
	gl.BindVertexArray(b.vertexArray)
	gl.GenBuffers(1, &b.indices)
	store(gl.ELEMENT_ARRAY_BUFFER, b.indices, indices, gl.STATIC_DRAW)
}

func (b *boxes) free() {
	gl.DeleteVertexArrays(1, &b.vertexArray)
	gl.DeleteBuffers(1, &b.indices)
}

func (r *Renderer) drawBoxes(runs []drawlist.Run) {
	b := &r.boxes
	gl.BindVertexArray(b.vertexArray)
	queued := 0
	for _, run := range runs {
		for done := int32(0); done < run.Count; done += boxesPerDraw {
			indices := min(run.Count-done, boxesPerDraw) * boxIndices
			b.counts, b.bases, b.offsets = append(b.counts, indices), append(b.bases, (run.First+done)*boxVertices), append(b.offsets, 0)
			if queued += int(indices); queued >= 3*primitivesPerFlush {
				r.submitBoxes(queued)
				queued = 0
			}
		}
	}
	if queued > 0 {
		r.submitBoxes(queued)
	}
}

// drawBoxesWithoutBaseVertex is drawBoxes for a driver whose shaders cannot see a base vertex.
func (r *Renderer) drawBoxesWithoutBaseVertex(p *program, runs []drawlist.Run) {
	gl.BindVertexArray(r.boxes.vertexArray)
	for _, run := range runs {
		for done := int32(0); done < run.Count; done += boxesPerDraw {
			indices := min(run.Count-done, boxesPerDraw) * boxIndices
			gl.Uniform1i(p.uniform("firstInstance"), run.First+done)
			gl.DrawElements(gl.TRIANGLES, indices, gl.UNSIGNED_SHORT, nil)
			r.drew(int(indices) / 3)
		}
	}
}

func (r *Renderer) submitBoxes(indices int) {
	b := &r.boxes
	gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &b.counts[0], gl.UNSIGNED_SHORT,
		(*unsafe.Pointer)(unsafe.Pointer(&b.offsets[0])), int32(len(b.counts)), &b.bases[0])
	b.counts, b.bases, b.offsets = b.counts[:0], b.bases[:0], b.offsets[:0]
	r.drew(indices / 3)
}
