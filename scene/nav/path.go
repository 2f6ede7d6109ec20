package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrNoPath is returned for two points on parts of a mesh that are not joined.
var ErrNoPath = errors.New("nav: no path joins the two points; make the polygons between them share edges")

// Path appends to dst the shortest path between the points of the mesh nearest to
// from and to, measured as seen from above. It has a point at each end, at each
// corner and wherever the slope changes, so it lies on the mesh throughout.
// Once its buffers and dst have grown, it allocates nothing.
func (m *Mesh) Path(dst []mgl64.Vec3, from, to mgl64.Vec3) ([]mgl64.Vec3, error) {
	first := len(dst)
	dst, err := m.path(dst, from, to)
	for i := first; i < len(dst); i++ {
		dst[i] = dst[i].Add(m.base)
	}
	return dst, err
}

// path is Path with a result that is measured from the base.
func (m *Mesh) path(dst []mgl64.Vec3, from, to mgl64.Vec3) ([]mgl64.Vec3, error) {
	if len(m.polygons) == 0 {
		return dst, errors.New("nav: the mesh is zero; make one with NewMesh")
	}
	if !hp.Finite(from) || !hp.Finite(to) {
		return dst, fmt.Errorf("nav: path: %w", hp.ErrNotFinite)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.search
	if !s.run(m.locate(from), m.locate(to)) {
		return dst, ErrNoPath
	}
	first := len(dst)
	dst = append(dst, s.nodes[s.goal()].point)
	for at := s.goal(); s.nodes[at].previous != none; at = s.nodes[at].previous {
		leg, _ := s.trace(s.nodes[at].previous, at)
		for _, p := range leg {
			if n := len(dst); n >= first+2 {
				if q, _ := nearestOn(dst[n-2], p, dst[n-1]); q.Sub(dst[n-1]).Len() < 10*tie {
					dst = dst[:n-1]
				}
			}
			dst = append(dst, p)
		}
	}
	slices.Reverse(dst[first:])
	return dst, nil
}
