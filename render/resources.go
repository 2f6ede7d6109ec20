package render

import (
	"cmp"
	"slices"
	"time"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/scene/drawlist"
)

// resources holds the GPU's copies of meshes, textures and users' shaders. Their users are primitives: each
// is kept while any primitive that has been drawn with it is not retired.
type resources struct {
	meshes   countedCache[*assets.Mesh, *meshBuffers]
	textures countedCache[*material.Texture, texture]
	shaders  countedCache[customKey, *customShader]
	users    map[*drawlist.Primitive]*user
	all      []*user // the same, for a quick sweep

	budget, spent int64 // bytes uploaded in one frame
	// With the default budget, a frame also stops uploading after a tenth of the time that the one before took.
	paced      bool
	began      time.Time // of this frame
	timeLeft   time.Duration
	prefetched bool // this frame has uploaded something that it does not draw

	wideLines wideLines
}

// user is what one primitive holds.
type user struct {
	primitive *drawlist.Primitive
	version   uint64
	meshes    []*counted[*assets.Mesh, *meshBuffers]
	textures  []*counted[*material.Texture, texture]
	shaders   []*counted[customKey, *customShader]
}

func newResources(budget int64) resources {
	return resources{users: map[*drawlist.Primitive]*user{}, budget: cmp.Or(budget, 16<<20), paced: budget == 0}
}

func (rs *resources) len() int {
	return len(rs.meshes.entries) + len(rs.textures.entries) + len(rs.shaders.entries)
}

func (rs *resources) free() {
	rs.meshes.free()
	rs.textures.free()
	rs.shaders.free()
}

// beginFrame renews the budget, and lets go of what retired primitives held.
func (rs *resources) beginFrame() {
	now := time.Now()
	rs.spent, rs.prefetched = 0, false
	rs.timeLeft, rs.began = min(max(now.Sub(rs.began)/10, 2*time.Millisecond), 8*time.Millisecond), now
	rs.meshes.freeUnused()
	rs.textures.freeUnused()
	rs.shaders.freeUnused()
	rs.all = slices.DeleteFunc(rs.all, func(u *user) bool {
		rs.checkVersion(u) // also out of view, since a new primitive may share the mesh
		if u.primitive.Retired {
			rs.meshes.release(&u.meshes)
			rs.textures.release(&u.textures)
			rs.shaders.release(&u.shaders)
			delete(rs.users, u.primitive)
		}
		return u.primitive.Retired
	})
}

func (rs *resources) userOf(primitive *drawlist.Primitive) *user {
	u := rs.users[primitive]
	if u == nil {
		u = &user{primitive: primitive, version: primitive.Version}
		rs.users[primitive], rs.all = u, append(rs.all, u)
	}
	rs.checkVersion(u)
	return u
}

// checkVersion marks the meshes of a primitive that has changed as stale. It releases
// them too, since the primitive may be drawn with others from now on.
func (rs *resources) checkVersion(u *user) {
	if u.version == u.primitive.Version {
		return
	}
	u.version = u.primitive.Version
	for _, m := range u.meshes {
		m.resource.stale = true
	}
	rs.meshes.release(&u.meshes)
}

func (r *Renderer) countUpload(bytes int64) {
	r.resources.spent += bytes
	r.stats.UploadBytes += bytes
}

// uploadUpcoming uploads what fits in the rest of the frame's budget, and reports the
// others as deferred. A frame uploads at least one mesh or texture, so none waits for ever.
func (r *Renderer) uploadUpcoming(upcoming []drawlist.Upload) {
	rs := &r.resources
	deadline := r.stats.UploadTime + rs.timeLeft
	defer func() { rs.timeLeft = deadline - r.stats.UploadTime }()
	full := false // once one has to wait, all that are less urgent do
	admit := func(bytes int64) bool {
		if bytes == 0 {
			return true
		}
		full = full || rs.prefetched && (rs.spent+bytes > rs.budget || rs.paced && r.stats.UploadTime > deadline)
		rs.prefetched = true
		return !full
	}
	for _, next := range upcoming {
		whole := admit(r.missingMeshBytes(next.Primitive, next.Mesh))
		if whole {
			r.bindMesh(next.Primitive, next.Mesh)
		}
		for _, t := range texturesOf(&next.Primitive.Material) {
			switch {
			case t == nil:
			case admit(r.missingTextureBytes(t)):
				r.bindTexture(surfaceUnit, next.Primitive, t)
			default:
				whole = false
			}
		}
		if !whole && next.OnDeferred != nil {
			next.OnDeferred()
		}
	}
}

// countedCache holds resources by their source, and counts their users.
type countedCache[K comparable, R interface{ free() }] struct {
	entries map[K]*counted[K, R]
	// released lost their last user in this frame. They are kept until the next begins,
	// so that a primitive which takes the place of another finds what the two share.
	released []*counted[K, R]
}

type counted[K comparable, R any] struct {
	key      K
	resource R
	users    int
}

// acquire returns the resource for a key, which create makes the first time. held is what one
// user holds; if the resource is not among that, it is added and isNewUser is true.
func (c *countedCache[K, R]) acquire(key K, held *[]*counted[K, R], create func() R) (resource R, isNewUser bool) {
	for _, e := range *held {
		if e.key == key {
			return e.resource, false
		}
	}
	e := c.entries[key]
	if e == nil {
		if c.entries == nil {
			c.entries = map[K]*counted[K, R]{}
		}
		e = &counted[K, R]{key: key, resource: create()}
		c.entries[key] = e
	}
	e.users++
	*held = append(*held, e)
	return e.resource, true
}

// release gives up all that one user holds.
func (c *countedCache[K, R]) release(held *[]*counted[K, R]) {
	for _, e := range *held {
		if e.users--; e.users == 0 {
			c.released = append(c.released, e)
		}
	}
	clear(*held)
	*held = (*held)[:0]
}

func (c *countedCache[K, R]) freeUnused() {
	for _, e := range c.released {
		if e.users == 0 && c.entries[e.key] == e { // it may be listed twice
			e.resource.free()
			delete(c.entries, e.key)
		}
	}
	clear(c.released)
	c.released = c.released[:0]
}

func (c *countedCache[K, R]) free() {
	for _, e := range c.entries {
		e.resource.free()
	}
	*c = countedCache[K, R]{}
}
