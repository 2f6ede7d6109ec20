package assets

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/rig"
)

const (
	rigAttributes = `"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`
	rigSampler    = `{"input":4,"output":5}`
)

func rigAnimation(node int, path, sampler string) string {
	return fmt.Sprintf(`[{"name":"go","channels":[{"sampler":0,"target":{"node":%d,"path":%q}}],"samplers":[%s]}]`, node, path, sampler)
}

// riggedTriangle has a skin of two joints, a morph target and an animation. Accessors from 7 on are spare.
func riggedTriangle() *gltfDoc {
	d := newGLTFDoc().triangle()
	accessors := []string{gltfPositions}
	add := func(kind string, componentType, count int, data any) {
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":%d,"type":%q,"count":%d,"normalized":%t}`,
			len(d.views), componentType, kind, count, componentType == 5122))
		d.view(0, data)
	}
	nan := float32(math.NaN())
	identity := []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
	add("VEC4", 5121, 3, []uint8{0, 200, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0})
	add("VEC4", 5126, 3, []float32{1, 0, 0, 0, 0.5, 1.5, 0, 0, 1, 0, 0, 0})
	add("MAT4", 5126, 2, slices.Concat(identity, identity[:13], []float32{-1, 0, 1}))
	add("SCALAR", 5126, 2, []float32{0, 2})
	add("VEC3", 5126, 2, []float32{0, 0, 0, 4, 0, 0})
	add("VEC3", 5126, 3, []float32{0, 0, -2, 0, 0, 0, 0, 0, 0})
	add("SCALAR", 5126, 2, []float32{2, 1})                                   // 7
	add("SCALAR", 5126, 2, []float32{0, nan})                                 // 8
	add("VEC4", 5126, 3, []float32{1, 0, 0, 0, 2, -1, 0, 0, nan, 0, 0, 0})    // 9
	add("VEC4", 5122, 2, []int16{0, 0, 0, 32767, 0, -32768, 0, 0})            // 10
	add("MAT4", 5126, 2, slices.Concat(identity, identity[1:], []float32{0})) // 11
	add("SCALAR", 5126, 0, []float32{})                                       // 12
	return d.set("accessors", "[%s]", strings.Join(accessors, ",")).
		set("meshes", `[{"primitives":[{%s,"targets":[{"POSITION":6}]}],"weights":[0.5],"extras":{"targetNames":["dent"]}}]`, rigAttributes).
		set("nodes", `[{"name":"body","mesh":0,"skin":0,"translation":[9,9,9]},{"name":"hip","children":[2]},{"name":"knee","translation":[0,3,0]}]`).
		set("skins", `[{"joints":[1,2],"inverseBindMatrices":3}]`).
		set("animations", "%s", rigAnimation(1, "translation", rigSampler))
}

func TestGLTFSkinMorphAndAnimation(t *testing.T) {
	m := riggedTriangle().read(t)
	if len(m.Warnings) > 0 || len(m.Bindings) != 1 || len(m.Animations) != 1 {
		t.Fatalf("warnings %q, %d bindings, %d animations", m.Warnings, len(m.Bindings), len(m.Animations))
	}
	b, c := m.Bindings[0], m.Animations[0].Channels[0]
	if m.Nodes[b.Node].Name != "body" || m.Nodes[b.Joints[1].Node].Name != "knee" || b.Joints[1].InverseBind != mgl64.Translate3D(0, -1, 0) ||
		!slices.Equal(b.Weights, []float64{0.5}) || !slices.Equal(b.TargetNames, []string{"dent"}) {
		t.Errorf("the binding is %+v", b)
	}
	if m.Nodes[c.Node].Name != "hip" || !slices.Equal(c.Times, []float64{0, 2}) || c.Values[3] != 4 {
		t.Errorf("the channel is %+v", c)
	}
	// The junk joint has gone, and the weights are sorted and add up to 1.
	want := []rig.Influence{{Weight: 1}, {}, {Joint: 1, Weight: 0.75}, {Weight: 0.25}, {Joint: 1, Weight: 1}, {}}
	if got := m.Nodes[b.Meshes[0]].Mesh.Rig.Influences; !slices.Equal(got, want) {
		t.Errorf("influences %v, want %v", got, want)
	}
	// The knee lifts its vertex by 2, half the morph target dents another, and the body's own translation counts for nothing.
	if m.Min != (mgl64.Vec3{0, 0, -1}) || m.Max != (mgl64.Vec3{1, 3, 0}) {
		t.Errorf("bounds %v to %v", m.Min, m.Max)
	}
}

func TestGLTFRigsAsExportersWriteThem(t *testing.T) {
	nodes := func(list string) *gltfDoc { return riggedTriangle().set("nodes", "%s", list) }
	const body, knee = `{"mesh":0,"skin":0}`, `{"translation":[0,3,0]}`
	for name, c := range map[string]struct {
		doc *gltfDoc
		ok  func(*Model) bool
	}{
		"a skeleton outside the scene": {riggedTriangle().set("scenes", `[{"nodes":[0]}]`), func(m *Model) bool {
			return m.Max[1] == 3 && len(m.Animations[0].Channels) == 1
		}},
		"a skinned node above its joints": {nodes(`[{"mesh":0,"skin":0,"translation":[5,0,0],"children":[1]},{"children":[2]},` + knee + `]`), func(m *Model) bool {
			return m.Min[0] == 5 && m.Max[0] == 6
		}},
		"a joint that starts at scale 0": {nodes(`[` + body + `,{"scale":[0,0,0],"children":[2]},` + knee + `]`), func(m *Model) bool {
			return len(m.Warnings) == 0 && m.Nodes[m.Bindings[0].Joints[1].Node].Pose.Position[1] == 3
		}},
		"a mirror stays on its own axis": {nodes(`[` + body + `,{"scale":[1,-1,1],"children":[2]},` + knee + `]`), func(m *Model) bool {
			return m.Nodes[m.Animations[0].Channels[0].Node].Pose.Scale == mgl64.Vec3{1, -1, 1}
		}},
		"a node's weights beat its mesh's": {nodes(`[{"mesh":0,"weights":[2]},{},{}]`), func(m *Model) bool {
			return m.Min[2] == -4 && m.Bindings[0].Joints == nil
		}},
		"no inverse bind matrices": {riggedTriangle().set("skins", `[{"joints":[1,2]}]`), func(m *Model) bool { return m.Max[1] == 4 }},
		"quantized rotations": {riggedTriangle().set("animations", "%s", rigAnimation(1, "rotation", `{"input":4,"output":10}`)), func(m *Model) bool {
			return slices.Equal(m.Animations[0].Channels[0].Values, []float64{0, 0, 0, 1, 0, -1, 0, 0})
		}},
		"a channel on the skinned node": {riggedTriangle().set("animations", "%s", rigAnimation(0, "scale", rigSampler)), func(m *Model) bool {
			return len(m.Animations[0].Channels) == 0
		}},
		"a channel on a material": {riggedTriangle().set("animations", "%s", rigAnimation(1, "pointer", rigSampler)), func(m *Model) bool {
			return len(m.Warnings) == 1 && len(m.Animations[0].Channels) == 0
		}},
		"a second set of joints": {riggedTriangle().primitive(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":1,"WEIGHTS_1":2}`), func(m *Model) bool {
			mesh := m.Nodes[0].Mesh
			return mesh.Rig.PerVertex == 4 && mesh.Rig.Check(3) == nil
		}},
	} {
		if m := c.doc.read(t); !c.ok(m) {
			t.Errorf("%s: got %+v", name, m)
		}
	}
}

func TestGLTFRigErrors(t *testing.T) {
	mesh := func(keys string) string { return `[{"primitives":[{` + keys + `}]}]` }
	moves := func(sampler string) string { return rigAnimation(1, "translation", sampler) }
	many := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	for _, c := range []struct{ key, value, want string }{
		{"skins", `[]`, "nodes[0]: skins[0] does not exist"},
		{"skins", `[{"joints":[]}]`, "skins[0]: it has 0 joints"},
		{"skins", `[{"joints":[1,7]}]`, "skins[0]: joints[1]: nodes[7] does not exist"},
		{"skins", `[{"joints":[1]}]`, "uses joint 1, and skins[0] has only 1"},
		{"skins", `[{"joints":` + many("1", 65537) + `}]`, "limit of 65536"},
		{"skins", `[{"joints":[1,2,1],"inverseBindMatrices":3}]`, "needs 3 of MAT4"},
		{"skins", `[{"joints":[1,2],"inverseBindMatrices":0}]`, "needs 2 of MAT4"},
		{"skins", `[{"joints":[1,2],"inverseBindMatrices":11}]`, "matrix 1 does not end in the row"},
		{"meshes", mesh(`"attributes":{"POSITION":0,"JOINTS_0":1}`), "only one of JOINTS_0 and WEIGHTS_0"},
		{"meshes", mesh(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":9}`), "WEIGHTS_0: vertex 1 has the weight -1"},
		{"meshes", mesh(`"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":2}`), "JOINTS_0: vertex 1 has the joint 0.5"},
		{"meshes", mesh(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":10}`), "WEIGHTS_0 has 2 elements for 3 vertices"},
		{"meshes", mesh(rigAttributes + `,"targets":[{"NORMAL":5}]`), "targets[0].NORMAL has 2 elements"},
		{"meshes", mesh(rigAttributes + `,"targets":[{"POSITION":9}]`), "targets[0].POSITION: accessors[9]: element 2 holds NaN"},
		{"meshes", mesh(rigAttributes + `,"targets":` + many("{}", 1025)), "limit of 1024"},
		{"nodes", `[{"mesh":0,"weights":[1,1]},{},{}]`, "nodes[0]: weights has 2 numbers and needs 1"},
		{"nodes", `[{"mesh":0},{"matrix":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]},{}]`, "nodes[1] is animated, and has a matrix that is sheared"},
		{"animations", rigAnimation(9, "scale", rigSampler), "animations[0].channels[0]: nodes[9] does not exist"},
		{"animations", moves(""), "no sampler that exists"},
		{"animations", moves(`{"input":4}`), "samplers[0]: it lacks its input or its output"},
		{"animations", moves(`{"input":4,"output":5,"interpolation":"BEZIER"}`), "use LINEAR, STEP or CUBICSPLINE"},
		{"animations", moves(`{"input":4,"output":5,"interpolation":"CUBICSPLINE"}`), "have 6 numbers of output and need 18"},
		{"animations", moves(`{"input":4,"output":6}`), "have 9 numbers of output and need 6"},
		{"animations", moves(`{"input":4,"output":4}`), "output: accessors[4] has type"},
		{"animations", moves(`{"input":7,"output":5}`), "keyframe 1 is at 1 s, before the one at 2 s"},
		{"animations", moves(`{"input":8,"output":5}`), "input: accessors[8]: element 1 holds NaN"},
		{"animations", moves(`{"input":12,"output":5}`), "at least one keyframe"},
	} {
		_, err := ReadModel(modelFiles{"m.glb": riggedTriangle().set(c.key, "%s", c.value).glb()}.write(t, "m.glb"), ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "m.glb") {
			t.Errorf("%s %.80s: got %v, want %q", c.key, c.value, err, c.want)
		}
	}

	// A few kilobytes must not ask for millions of joint matrices in every step.
	crowd := riggedTriangle().set("skins", `[{"joints":%s}]`, many("0", 2000)).set("nodes", "%s", many(`{"mesh":0,"skin":0}`, 2000))
	if _, err := ReadModel(modelFiles{"m.glb": crowd.glb()}.write(t, "m.glb"), ReadOptions{}); err == nil || !strings.Contains(err.Error(), "pass the limit") {
		t.Errorf("a crowd: got %v", err)
	}
}
