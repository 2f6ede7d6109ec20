package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/internal/keyframe"
	"example.com/farplane/internal/textfile"
)

type animation struct {
	Name     string
	Channels []channel
	Samplers []animationSampler
}

type channel struct {
	Sampler *whole
	Target  struct {
		Node *whole
		Path string
	}
}

type animationSampler struct {
	Input, Output *whole
	Interpolation string
}

// rigReader reads the animations, skins and morph weights of a tree that has been placed.
type rigReader struct {
	*reader
	model    *draft.Model
	placed   [][]int     // the model's nodes that each of the file's became
	parents  []whole     // in the file, plus one; nil until needed
	bindings map[int]int // from a node of the model
	isJoint  map[whole]bool
	skins    map[whole][]rig.Joint
	numbers  map[*array][]float64
	ordered  map[*array]bool // inputs that have been checked
	cost     int64           // the channels, joints and weights that a step may have to go through
}

// readRig adds what moves to a model whose nodes have been placed.
func (r *reader) readRig(model *draft.Model) error {
	if len(r.doc.Animations)+len(r.doc.Skins) == 0 && !r.hasTargets {
		return nil
	}
	g := rigReader{
		reader: r, model: model, placed: make([][]int, len(r.doc.Nodes)), bindings: map[int]int{}, isJoint: map[whole]bool{},
		skins: map[whole][]rig.Joint{}, numbers: map[*array][]float64{}, ordered: map[*array]bool{},
	}
	for i := range model.Nodes {
		if index := model.Nodes[i].Index; index >= 0 {
			g.placed[index] = append(g.placed[index], i)
		}
	}
	for _, s := range r.doc.Skins {
		for _, joint := range s.Joints {
			g.isJoint[joint] = true
		}
	}
	for index := range r.doc.Nodes {
		if err := g.bindNode(whole(index)); err != nil {
			return fmt.Errorf("nodes[%d]: %w", index, err)
		}
	}
	for i := range r.doc.Animations {
		a, err := g.animation(&r.doc.Animations[i])
		if err != nil {
			return fmt.Errorf("animations[%d].%w", i, err)
		}
		model.Animations = append(model.Animations, a)
	}
	if err := g.keepPoses(); err != nil {
		return err
	}
	return g.poseAtRest()
}

// charge bounds the work of one step by the size of the file, which sharing could otherwise multiply.
func (g *rigReader) charge(items int) error {
	if g.cost += int64(items); g.cost > g.job.NodeLimit() {
		return fmt.Errorf("the channels, and the joints and morph weights of each primitive, pass the limit of %d for a model of %d bytes; use fewer copies",
			g.job.NodeLimit(), g.job.Bytes)
	}
	return nil
}

func (g *rigReader) animation(source *animation) (rig.Animation, error) {
	a := rig.Animation{Name: source.Name}
	for i := range source.Channels {
		channels, err := g.channel(source, &source.Channels[i])
		if err != nil {
			return a, fmt.Errorf("channels[%d]: %w", i, err)
		}
		a.Channels = append(a.Channels, channels...)
	}
	return a, nil
}

// channel returns one for each place that the target node has in the scene.
func (g *rigReader) channel(a *animation, source *channel) (channels []rig.Channel, err error) {
	property, known := map[string]rig.Property{
		"translation": rig.Translation, "rotation": rig.Rotation, "scale": rig.Scale, "weights": rig.Weights,
	}[source.Target.Path]
	if !known || source.Target.Node == nil {
		g.job.Warn("Animation channels that change anything but a node's translation, rotation, scale or weights are ignored.")
		return nil, nil
	}
	if _, err := item(g.doc.Nodes, "nodes", *source.Target.Node); err != nil {
		return nil, err
	}
	places, targets := g.placed[*source.Target.Node], 0
	if len(places) == 0 { // it is in another scene
		return nil, nil
	}
	if property == rig.Weights {
		if at, bound := g.bindings[places[0]]; bound {
			targets = len(g.model.Bindings[at].Weights)
		}
		if targets == 0 {
			g.job.Warn("Animated weights of nodes that have no morph targets are ignored.")
			return nil, nil
		}
	}
	if source.Sampler == nil || int(*source.Sampler) >= len(a.Samplers) {
		return nil, fmt.Errorf("it names no sampler that exists; the animation has %d", len(a.Samplers))
	}
	c, err := g.keyframes(&a.Samplers[*source.Sampler], property, targets)
	if err != nil {
		return nil, fmt.Errorf("samplers[%d]: %w", *source.Sampler, err)
	}
	for _, c.Node = range places {
		at, bound := g.bindings[c.Node]
		switch {
		case bound && property == rig.Weights:
			c.Node = g.model.Bindings[at].Node
		case bound && c.Node == g.model.Bindings[at].Node && len(g.model.Bindings[at].Joints) > 0:
			continue // a skinned node's own transform is ignored
		}
		channels = append(channels, c)
	}
	return channels, g.charge(len(places))
}

func (g *rigReader) keyframes(s *animationSampler, property rig.Property, targets int) (c rig.Channel, err error) {
	interpolation, known := map[string]rig.Interpolation{"": rig.Linear, "LINEAR": rig.Linear, "STEP": rig.Step, "CUBICSPLINE": rig.CubicSpline}[s.Interpolation]
	if !known {
		return c, fmt.Errorf("interpolation %s is unknown; use LINEAR, STEP or CUBICSPLINE", textfile.Quote(s.Interpolation))
	}
	if s.Input == nil || s.Output == nil {
		return c, errors.New("it lacks its input or its output; give both")
	}
	c = rig.Channel{Property: property, Interpolation: interpolation}
	if c.Times, err = g.times(*s.Input); err != nil {
		return c, fmt.Errorf("input: %w", err)
	}
	width := [...]int{rig.Translation: 3, rig.Rotation: 4, rig.Scale: 3, rig.Weights: 1}[property]
	output, err := g.array(*s.Output, width, width)
	if err == nil {
		c.Values, err = g.flatten(output)
	}
	if err != nil {
		return c, fmt.Errorf("output: %w", err)
	}
	return c, c.Check(targets)
}

// times allows two keyframes at one time, which exporters write for a cut.
func (g *rigReader) times(index whole) ([]float64, error) {
	a, err := g.array(index, 1, 1)
	if err != nil {
		return nil, err
	}
	times, err := g.flatten(a)
	for i := 1; i < len(times) && !g.ordered[a]; i++ {
		if times[i] < times[i-1] {
			return nil, fmt.Errorf("accessors[%d]: keyframe %d is at %g s, before the one at %g s; put them in order", index, i, times[i], times[i-1])
		}
	}
	g.ordered[a] = true
	return times, err
}

// flatten returns all the components of an array, the same slice each time.
func (g *rigReader) flatten(a *array) ([]float64, error) {
	if numbers, done := g.numbers[a]; done {
		return numbers, nil
	}
	if err := g.spend(a.count); err != nil {
		return nil, err
	}
	numbers := make([]float64, 0, a.count*a.width)
	for i := range a.count {
		element, err := a.finite(i)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, element[:a.width]...)
	}
	g.numbers[a] = numbers
	return numbers, nil
}

// keepPoses gives each node that moves, and all above it, the pose that the file has. Its matrix
// would not do: a channel replaces one part of a pose, and a scale of zero may not last.
func (g *rigReader) keepPoses() error {
	nodes := g.model.Nodes
	moves, animated := make([]bool, len(nodes)), make([]bool, len(nodes))
	for _, a := range g.model.Animations {
		for _, c := range a.Channels {
			moves[c.Node], animated[c.Node] = true, animated[c.Node] || c.Property != rig.Weights
		}
	}
	for _, joints := range g.skins {
		for _, joint := range joints {
			moves[joint.Node] = true
		}
	}
	for i, n := range slices.Backward(nodes) {
		if !moves[i] || n.Index < 0 {
			continue
		}
		if n.Parent >= 0 {
			moves[n.Parent] = true
		}
		pose, exact := g.doc.Nodes[n.Index].pose()
		if !exact && !animated[i] {
			continue
		}
		if !exact {
			var err error
			if pose, err = hp.PoseOf(n.ParentFromNode); err != nil {
				return fmt.Errorf("nodes[%d] is animated, and has a matrix that is sheared or flat; give it translation, rotation and scale", n.Index)
			}
		}
		nodes[i].SetPose(pose)
	}
	return nil
}

// pose returns a node's translation, rotation and scale, unless it has a matrix instead.
func (n *node) pose() (pose hp.Pose, exact bool) {
	if len(n.Matrix) > 0 && mgl64.Mat4(n.Matrix) != mgl64.Ident4() {
		return pose, false
	}
	rotation, scale := mgl64.Vec4{3: 1}, mgl64.Vec3{1, 1, 1}
	copy(pose.Position[:], n.Translation)
	copy(rotation[:], n.Rotation)
	copy(scale[:], n.Scale)
	pose.Rotation, pose.Scale = mgl64.Quat{V: rotation.Vec3(), W: rotation[3]}, keyframe.UsableScale(scale)
	return pose, true
}
