package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
)

// tree returns the nodes of the default scene. A node that has several parents,
// which the specification forbids, is placed under each.
func (r *reader) tree() ([]draft.Node, error) {
	if len(r.doc.Nodes) == 0 { // a bare library of meshes
		for i := range r.doc.Meshes {
			r.doc.Nodes = append(r.doc.Nodes, node{Mesh: new(whole(i))})
		}
		r.doc.Scene, r.doc.Scenes = nil, nil
	}
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	c := census{reader: r, subtrees: make([]subtree, len(r.doc.Nodes))}
	for i := range r.doc.Nodes {
		if _, err := c.measure(whole(i), 0); err != nil {
			return nil, err
		}
	}
	total, err := c.sum(roots, 0)
	if err != nil {
		return nil, fmt.Errorf("the scene: %w", err)
	}
	if err := r.afford(total.nodes); err != nil {
		return nil, err
	}
	nodes := make([]draft.Node, 0, total.nodes)
	for _, root := range roots {
		if nodes, err = r.place(nodes, root, -1); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// afford refuses more nodes than the model's bytes allow. Instances lie in buffers, so those count too.
func (r *reader) afford(nodes int64) error {
	if nodes > draft.MaxNodes {
		return fmt.Errorf("the scene expands to more than the limit of %d nodes and primitives; use fewer copies", draft.MaxNodes)
	}
	for i := 0; i < len(r.doc.Buffers) && nodes > r.job.NodeLimit(); i++ {
		if _, err := r.buffer(whole(i)); err != nil {
			return err
		}
	}
	if limit := r.job.NodeLimit(); nodes > limit {
		return fmt.Errorf("the scene expands to %d nodes and primitives, past the limit of %d for a model of %d bytes; use fewer copies",
			nodes, limit, r.job.Bytes)
	}
	return nil
}

func (r *reader) roots() (roots []whole, err error) {
	if len(r.doc.Scenes) > 0 {
		if len(r.doc.Scenes) > 1 {
			r.job.Warn("Scenes other than the default one are ignored.")
		}
		scene, err := item(r.doc.Scenes, "scenes", *cmp.Or(r.doc.Scene, new(whole)))
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[whole]bool{}
	for i := range r.doc.Nodes {
		for _, child := range r.doc.Nodes[i].Children {
			isChild[child] = true
		}
	}
	for i := range whole(len(r.doc.Nodes)) {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// census finds cycles, and the size of the tree before any of it is made.
type census struct {
	*reader
	subtrees []subtree
}

type subtree struct {
	nodes  int64 // at most MaxNodes+1; 0 until it is known
	levels int
	open   bool
}

func (c *census) measure(index whole, depth int) (subtree, error) {
	n, s := &c.doc.Nodes[index], &c.subtrees[index]
	if s.open {
		return *s, fmt.Errorf("nodes[%d] is its own descendant; break the cycle", index)
	}
	if s.nodes == 0 && depth < draft.MaxDepth {
		s.open = true
		below, err := c.sum(n.Children, depth+1)
		if _, ok := errors.AsType[missingNodeError](err); ok {
			return *s, fmt.Errorf("nodes[%d].children: %s", index, err.Error())
		} else if err != nil {
			return *s, err
		}
		*s = subtree{nodes: min(below.nodes+c.own(n), draft.MaxNodes+1), levels: below.levels + 1}
	}
	if depth+max(s.levels, 1) > draft.MaxDepth {
		return *s, fmt.Errorf("nodes[%d]: the tree is deeper than the limit of %d levels; flatten it", index, draft.MaxDepth)
	}
	return *s, nil
}

// missingNodeError is reported by the list that names the node, not by every one above it.
type missingNodeError struct{ error }

func (c *census) sum(list []whole, depth int) (total subtree, err error) {
	for _, index := range list {
		if _, err := item(c.doc.Nodes, "nodes", index); err != nil {
			return total, missingNodeError{err}
		}
		s, err := c.measure(index, depth)
		if err != nil {
			return total, err
		}
		total.nodes, total.levels = total.nodes+s.nodes, max(total.levels, s.levels)
	}
	return total, nil
}

// own returns the number of nodes that n becomes, without its children.
func (c *census) own(n *node) int64 {
	primitives, copies := 1, whole(1)
	if n.Mesh != nil && int(*n.Mesh) < len(c.doc.Meshes) {
		primitives = max(len(c.doc.Meshes[*n.Mesh].Primitives), 1)
	}
	if n.Extensions.Instancing != nil {
		for _, index := range n.Extensions.Instancing.Attributes {
			if int(index) < len(c.doc.Accessors) {
				copies = max(copies, min(c.doc.Accessors[index].Count, draft.MaxNodes)+1)
			}
		}
	}
	return int64(primitives) * int64(copies)
}

// place appends a node and all below it.
func (r *reader) place(nodes []draft.Node, index whole, parent int) ([]draft.Node, error) {
	n, self := &r.doc.Nodes[index], len(nodes)
	matrix, err := n.matrix()
	nodes = append(nodes, draft.Node{Name: n.Name, Parent: parent, ParentFromNode: matrix, Index: int(index)})
	if err == nil {
		err = r.attach(&nodes[self], n)
	}
	if n.Mesh != nil && err == nil {
		if nodes[self].Surfaces, err = r.mesh(*n.Mesh); err == nil {
			nodes[self].Name = cmp.Or(n.Name, r.doc.Meshes[*n.Mesh].Name)
			nodes, err = r.instantiate(nodes, n)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("nodes[%d]: %w", index, err)
	}
	for _, child := range n.Children {
		if nodes, err = r.place(nodes, child, self); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// instantiate moves the last node's surfaces to a child for each of its instances, if it has any.
func (r *reader) instantiate(nodes []draft.Node, n *node) ([]draft.Node, error) {
	if n.Extensions.Instancing == nil {
		return nodes, nil
	}
	var arrays [3]*array
	count := -1
	for i, name := range [...]string{"TRANSLATION", "ROTATION", "SCALE"} {
		index, ok := n.Extensions.Instancing.Attributes[name]
		if !ok {
			continue
		}
		width := [...]int{3, 4, 3}[i]
		a, err := r.array(index, width, width)
		if err == nil && count >= 0 && a.count != count {
			err = fmt.Errorf("it has %d elements where another attribute has %d", a.count, count)
		}
		if err != nil {
			return nil, fmt.Errorf("instance %s: %w", name, err)
		}
		arrays[i], count = a, a.count
	}
	features, table, err := r.featureSource(n.Extensions.Features, func(name string) (*array, error) {
		if index, ok := n.Extensions.Instancing.Attributes[name]; ok {
			return r.array(index, 1, 1)
		}
		return nil, nil
	})
	if err != nil {
		return nil, fmt.Errorf("instance feature ids: %w", err)
	}
	self := len(nodes) - 1
	for i := range count {
		parts := [3][4]float64{{}, {3: 1}, {1, 1, 1}}
		for k, a := range arrays {
			var err error
			if a != nil {
				if parts[k], err = a.finite(i); err != nil {
					return nil, fmt.Errorf("instances: %w", err)
				}
			}
		}
		matrix := compose(mgl64.Vec3(parts[0][:3]), parts[1], mgl64.Vec3(parts[2][:3]))
		nodes = append(nodes, draft.Node{Parent: self, ParentFromNode: matrix, Surfaces: nodes[self].Surfaces, Index: -1})
		if features.present {
			nodes[len(nodes)-1].Feature = &draft.Feature{ID: features.at(i), Table: table}
		}
	}
	if count >= 0 {
		nodes[self].Surfaces = nil
	}
	return nodes, nil
}

// matrix returns parentFromNode. Some exporters write an identity matrix beside the real pose.
func (n *node) matrix() (mgl64.Mat4, error) {
	m := mgl64.Ident4()
	translation, rotation, scale := mgl64.Vec3{}, mgl64.Vec4{3: 1}, mgl64.Vec3{1, 1, 1}
	err := cmp.Or(fill(m[:], n.Matrix, "matrix"), fill(translation[:], n.Translation, "translation"),
		fill(rotation[:], n.Rotation, "rotation"), fill(scale[:], n.Scale, "scale"))
	if err != nil || m == mgl64.Ident4() {
		return compose(translation, rotation, scale), err
	}
	if math.Abs(m[3])+math.Abs(m[7])+math.Abs(m[11])+math.Abs(m[15]-1) > 1e-5 && m != (mgl64.Mat4{}) {
		return m, errors.New("matrix does not end in the row 0, 0, 0, 1; write it column by column, with no perspective")
	}
	m.SetRow(3, mgl64.Vec4{3: 1})
	return m, nil
}

// compose returns the matrix that scales, turns by a quaternion (x, y, z, w) of any length, and moves.
func compose(translation mgl64.Vec3, rotation mgl64.Vec4, scale mgl64.Vec3) mgl64.Mat4 {
	m := mgl64.Ident4()
	if length := rotation.Len(); length > 1e-100 {
		rotation = rotation.Mul(1 / length)
		m = mgl64.Quat{V: rotation.Vec3(), W: rotation[3]}.Mat4()
	}
	for i := range scale {
		m.SetCol(i, m.Col(i).Mul(scale[i]))
	}
	m.SetCol(3, translation.Vec4(1))
	return m
}
