package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

const (
	instanceBytes  = int(unsafe.Sizeof(drawlist.Instance{}))
	instanceTexels = instanceBytes / 16
)

// instanceBuffer is the GPU's copy of one list's instances.
type instanceBuffer struct {
	buffer, texture uint32
	generation      uint64
	count, capacity int
}

func newInstanceBuffer() *instanceBuffer {
	b := new(instanceBuffer)
	gl.GenBuffers(1, &b.buffer)
	gl.GenTextures(1, &b.texture)
	return b
}

func (b *instanceBuffer) free() {
	gl.DeleteTextures(1, &b.texture)
	gl.DeleteBuffers(1, &b.buffer)
}

// bindInstances uploads the instances that the GPU does not have yet. It never
// waits: a new generation gets new storage, and otherwise only the unused tail is written.
func (r *Renderer) bindInstances(list *drawlist.List) {
	r.bindPoses(list)
	b := r.instances.get(list, r.frames, newInstanceBuffer)
	gl.ActiveTexture(gl.TEXTURE0 + instanceUnit)
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
	count := len(list.Instances)
	if count > r.limits.instances {
		r.fail(fmt.Errorf("render: %d objects are in or near view, and this driver can hold %d; give the camera a far limit", count, r.limits.instances))
		return
	}
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	if b.generation != list.Generation || count > b.capacity || count < b.count {
		b.generation, b.count = list.Generation, 0
		if capacity := min(max(cap(list.Instances), 1), r.limits.instances); capacity != b.capacity || !r.software.overwriteInstances {
			b.capacity = capacity
			gl.BufferData(gl.TEXTURE_BUFFER, b.capacity*instanceBytes, nil, gl.DYNAMIC_DRAW)
			gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32UI, b.buffer)
		}
	}
	fresh := list.Instances[b.count:]
	if len(fresh) == 0 {
		return
	}
	mapped := gl.MapBufferRange(gl.TEXTURE_BUFFER, b.count*instanceBytes, len(fresh)*instanceBytes,
		gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_RANGE_BIT|gl.MAP_UNSYNCHRONIZED_BIT)
	if mapped == nil {
		r.fail(glError("uploading instances"))
		return
	}
	copy(unsafe.Slice((*drawlist.Instance)(mapped), len(fresh)), fresh)
	if b.count = count; !gl.UnmapBuffer(gl.TEXTURE_BUFFER) {
		b.capacity = 0 // the driver lost the contents; send them all next time
	}
	r.stats.UploadBytes += int64(len(fresh) * instanceBytes)
}
