package render

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/scene/drawlist"
)

// deformFeatures returns what deform.glsl has to do for a draw.
func deformFeatures(d *drawlist.Draw) features {
	if d.Mesh.Rig == nil {
		return 0
	}
	return skinned.when(d.Pose.Joints > 0 && d.Mesh.Rig.PerVertex > 0) | morphed.when(d.Pose.Targets > 0)
}

// bufferTexture is an array that a shader reads by index. It is made when first stored.
type bufferTexture struct{ buffer, texture uint32 }

func (b *bufferTexture) free() {
	gl.DeleteTextures(1, &b.texture)
	gl.DeleteBuffers(1, &b.buffer)
}

func (b *bufferTexture) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
}

// storeTexels gives a buffer texture new storage, with a texel for each item, and binds it to a unit.
func storeTexels[T any](r *Renderer, b *bufferTexture, unit, format uint32, items []T, usage uint32) (bytes int64) {
	if limit := r.limits.instances * instanceTexels; len(items) > limit {
		r.fail(fmt.Errorf("render: skins or morph targets need a buffer of %d texels, and this driver allows %d; use smaller meshes, or fewer in view", len(items), limit))
		return 0
	}
	if b.buffer == 0 {
		gl.GenBuffers(1, &b.buffer)
		gl.GenTextures(1, &b.texture)
	}
	bytes = store(gl.TEXTURE_BUFFER, b.buffer, items, usage)
	b.bind(unit)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, b.buffer)
	return bytes
}

// bindPoses uploads a list's poses, if it has any.
func (r *Renderer) bindPoses(list *drawlist.List) {
	if len(list.Poses) > 0 {
		r.stats.UploadBytes += storeTexels(r, &r.poses, poseUnit, gl.RGBA32F, list.Poses, gl.STREAM_DRAW)
	}
}

// rigBuffers is the GPU's copy of a mesh's Rig. Each half is uploaded when a pose first needs it.
type rigBuffers struct {
	influences, targets bufferTexture
	arraysPerTarget     int32
}

func (b *rigBuffers) free() {
	b.influences.free()
	b.targets.free()
	*b = rigBuffers{}
}

// setPose sets the uniforms and textures of deform.glsl. It binds the draw's mesh.
func (r *Renderer) setPose(p *program, d *drawlist.Draw, f features) {
	if f&(skinned|morphed) == 0 {
		return
	}
	b, source := &r.bindMesh(d.Primitive, d.Mesh).rig, d.Mesh.Rig
	gl.Uniform3i(p.uniform("pose"), d.Pose.First, d.Pose.Joints, d.Pose.Targets)
	if f&skinned != 0 {
		if b.influences.buffer == 0 {
			r.countUpload(storeTexels(r, &b.influences, influenceUnit, gl.RG32UI, source.Influences, gl.STATIC_DRAW))
		}
		b.influences.bind(influenceUnit)
		gl.Uniform1i(p.uniform("influencesPerVertex"), int32(source.PerVertex))
	}
	if f&morphed != 0 {
		if b.targets.buffer == 0 {
			var offsets []mgl32.Vec3
			offsets, b.arraysPerTarget = packTargets(d.Mesh)
			r.countUpload(storeTexels(r, &b.targets, morphUnit, gl.RGB32F, offsets, gl.STATIC_DRAW))
		}
		b.targets.bind(morphUnit)
		gl.Uniform2i(p.uniform("morphLayout"), int32(len(d.Mesh.Positions)), b.arraysPerTarget)
	}
}

// packTargets lays a mesh's morph targets end to end, with the same arrays for each.
func packTargets(mesh *assets.Mesh) (offsets []mgl32.Vec3, arraysPerTarget int32) {
	arraysOf := func(t *rig.Target) [3][]mgl32.Vec3 { return [...][]mgl32.Vec3{t.Positions, t.Normals, t.Tangents} }
	targets, vertices, arrays := mesh.Rig.Targets, len(mesh.Positions), 1
	for i := range targets {
		for k, array := range arraysOf(&targets[i]) {
			if len(array) > 0 {
				arrays = max(arrays, k+1)
			}
		}
	}
	offsets = make([]mgl32.Vec3, len(targets)*arrays*vertices)
	for i := range targets {
		for k := range arrays {
			copy(offsets[(i*arrays+k)*vertices:], arraysOf(&targets[i])[k])
		}
	}
	return offsets, int32(arrays)
}
