package layers

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/optics"
)

// modelCamera is a camera of a model that a scene file has placed.
type modelCamera struct {
	*assets.Camera
	node hp.Transform
	// carrier is what the site hangs from. A free camera takes its parent's +Y for up, so
	// that is the camera's own node only if an animation may move it.
	carrier hp.Transform
}

// noteCameras finds the cameras of a model whose nodes are the first below holder.
func (b *reader) noteCameras(holder hp.Transform, m *assets.Model) {
	if m == nil || !slices.ContainsFunc(m.Nodes, func(n assets.Node) bool { return n.Camera != nil }) {
		return
	}
	unvisited := map[int][]hp.Transform{-1: slices.Collect(holder.Children())}
	for i, n := range m.Nodes {
		siblings := unvisited[n.Parent] // newest first
		node := siblings[len(siblings)-1]
		unvisited[n.Parent], unvisited[i] = siblings[:len(siblings)-1], slices.Collect(node.Children())
		switch {
		case n.Camera == nil:
		case len(m.Animations) > 0:
			b.cameras = append(b.cameras, modelCamera{n.Camera, node, node})
		case m.Geographic:
			b.cameras = append(b.cameras, modelCamera{n.Camera, node, holder.Parent()})
		default:
			b.cameras = append(b.cameras, modelCamera{n.Camera, node, holder})
		}
	}
}

// addModelSites makes a site of each camera of the scene's models, after those that it has.
func (b *reader) addModelSites() error {
	w, uses := b.World, map[string]int{}
	if len(b.cameras) > 0 && len(*w.Sites) == 0 {
		*w.Sites = []core.Site{{Name: "overview", Camera: *w.Camera}}
	}
	for _, site := range *w.Sites {
		uses[site.Name]++
	}
	for _, c := range b.cameras[:min(len(b.cameras), core.MaxSites-len(*w.Sites))] {
		camera := optics.Camera{Parent: c.node, FOV: c.FOV, Near: min(cmp.Or(c.Near, w.Camera.Near), 1), Scope: w.ScopeOf(c.node)}
		if err := camera.Attach(c.carrier); err != nil {
			return fmt.Errorf("camera %q: %w", c.Name, err)
		}
		name := c.Name
		for uses[name] > 0 {
			uses[c.Name]++
			name = fmt.Sprintf("%s-%d", c.Name, uses[c.Name])
		}
		uses[name]++
		*w.Sites = append(*w.Sites, core.Site{Name: name, Camera: camera})
	}
	return nil
}
