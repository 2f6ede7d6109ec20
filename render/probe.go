package render

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// Probe asks what the GPU computes for one point. Package meter turns the answers into errors in pixels.
type Probe struct {
	// Draw and Instance are indexes into a list. A negative Draw means the ground.
	Draw, Instance int32
	// Point is in the mesh's space. For the ground, its X and Y are pixels from the bottom left corner.
	Point mgl32.Vec3
	// Result is the point in clip space. For the ground, its X and Y are what the pixel
	// shows, in metres from the root along the ground's X and Z, and its W is 1/depth.
	Result mgl32.Vec4
	// Globe, unless zero, is one more than an index into the list's globes, and is probed in place of the
	// ground. Result is then what the pixel shows, from the point below the eye in the globe's local
	// space, and its W is how much of the pixel the globe covers.
	Globe int32
	// Vertex, unless zero, is one more than the index of a vertex of the draw's mesh. Point is then
	// deformed as that vertex is. Otherwise it is taken to be deformed already.
	Vertex int32
}

const probeResultBytes = int(unsafe.Sizeof(Probe{}.Result))

type probeBuffers struct {
	vertexArray, inputs, outputs uint32
	results                      []mgl32.Vec4
}

// Probe fills in each probe's Result, from the shader code, instance buffer and
// uniforms that draw the list. Call it after Begin, whether or not the list was
// drawn. It changes no pixel, and it waits for the GPU unless there are no probes.
func (r *Renderer) Probe(list *drawlist.List, probes []Probe) error {
	if err := r.enter(); err != nil {
		return err
	}
	if list == nil {
		return errNoList
	}
	for i := range probes {
		if p := &probes[i]; int(p.Draw) >= len(list.Draws) || p.Draw >= 0 && (p.Instance < 0 || int(p.Instance) >= len(list.Instances)) {
			return fmt.Errorf("render: probe %d names draw %d and instance %d, and the list has %d and %d; take both from View.Instance",
				i, p.Draw, p.Instance, len(list.Draws), len(list.Instances))
		}
		if globe := probes[i].Globe; globe < 0 || int(globe) > len(list.Globes) {
			return fmt.Errorf("render: probe %d names globe %d, and the list has %d; count from 1", i, globe, len(list.Globes))
		}
		if p := &probes[i]; p.Vertex < 0 || p.Vertex > 0 && (p.Draw < 0 || int(p.Vertex) > len(list.Draws[p.Draw].Mesh.Positions)) {
			return fmt.Errorf("render: probe %d names vertex %d, which its draw does not have; count from 1", i, p.Vertex)
		}
	}
	r.bindInstances(list)
	if len(probes) > 0 {
		r.runProbes(list, probes)
	}
	if r.err != nil {
		return r.err
	}
	return glError("probing")
}

func (r *Renderer) runProbes(list *drawlist.List, probes []Probe) {
	r.program = nil
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.world) // even a draw that is discarded needs one
	r.setFrame(list, image.Rect(0, 0, list.Width, list.Height))
	r.probes.store(probes)
	gl.Enable(gl.RASTERIZER_DISCARD)
	for first, end := 0, 0; first < len(probes); first = end {
		for end < len(probes) && probeBatch(list, &probes[end]) == probeBatch(list, &probes[first]) {
			end++
		}
		if r.useProbeProgram(list, &probes[first]) {
			gl.BindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, 0, r.probes.outputs, first*probeResultBytes, (end-first)*probeResultBytes)
			gl.BeginTransformFeedback(gl.POINTS)
			gl.DrawArrays(gl.POINTS, int32(first), int32(end-first))
			gl.EndTransformFeedback()
		}
	}
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.GetBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, len(probes)*probeResultBytes, unsafe.Pointer(&r.probes.results[0]))
	for i := range probes {
		probes[i].Result = r.probes.results[i]
	}
}

// store binds the probes as vertices, and room for their results.
func (b *probeBuffers) store(probes []Probe) {
	if b.vertexArray == 0 {
		gl.GenVertexArrays(1, &b.vertexArray)
		gl.GenBuffers(1, &b.inputs)
		gl.GenBuffers(1, &b.outputs)
	}
	const stride = int32(unsafe.Sizeof(Probe{}))
	gl.BindVertexArray(b.vertexArray)
	store(gl.ARRAY_BUFFER, b.inputs, probes, gl.STREAM_DRAW)
	gl.EnableVertexAttribArray(0)
	gl.EnableVertexAttribArray(1)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, unsafe.Offsetof(Probe{}.Point))
	gl.VertexAttribIPointerWithOffset(1, 1, gl.INT, stride, unsafe.Offsetof(Probe{}.Instance))
	gl.EnableVertexAttribArray(2)
	gl.VertexAttribIPointerWithOffset(2, 1, gl.INT, stride, unsafe.Offsetof(Probe{}.Vertex))

	// Zeros, so that a result that the GPU never writes cannot pass for a good one.
	b.results = b.results[:0]
	for range probes {
		b.results = append(b.results, mgl32.Vec4{})
	}
	store(gl.TRANSFORM_FEEDBACK_BUFFER, b.outputs, b.results, gl.STREAM_READ)
}

// probeBatch is the same for probes that need the same program and uniforms.
func probeBatch(list *drawlist.List, p *Probe) int32 {
	switch {
	case p.Draw < 0:
		return -1 - p.Globe
	case list.Draws[p.Draw].Grouped || list.Draws[p.Draw].Pose != drawlist.Pose{}:
		return 1 + p.Draw
	}
	return 0
}

func (r *Renderer) useProbeProgram(list *drawlist.List, probe *Probe) bool {
	draw := probe.Draw
	if draw < 0 && probe.Globe > 0 {
		p := r.use(programKey{vertex: "probe_globe.vert", fragment: "probe.frag", feedback: "result"})
		if p != nil {
			setGlobeUniforms(p, &list.Globes[probe.Globe-1])
		}
		return p != nil
	}
	if draw < 0 {
		p := r.use(programKey{vertex: "probe_ground.vert", fragment: "probe.frag", feedback: "result"})
		if p != nil {
			setGroundUniforms(p, &list.Ground)
		}
		return p != nil
	}
	d := &list.Draws[draw]
	f := grouped.when(d.Grouped) | deformFeatures(d)
	p := r.use(programKey{vertex: "probe.vert", fragment: "probe.frag", feedback: "result", features: f})
	if p == nil {
		return false
	}
	if d.Grouped {
		gl.UniformMatrix4fv(p.uniform("rootFromGroup"), 1, false, &d.RootFromGroup[0])
	}
	r.setPose(p, d, f)
	gl.BindVertexArray(r.probes.vertexArray)
	return true
}

func (b *probeBuffers) free() {
	gl.DeleteVertexArrays(1, &b.vertexArray)
	gl.DeleteBuffers(1, &b.inputs)
	gl.DeleteBuffers(1, &b.outputs)
}
