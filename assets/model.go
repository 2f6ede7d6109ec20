package assets

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/material"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
)

// Model is a tree of meshes read from a file, in metres with +Y up.
type Model struct {
	Nodes     []Node     // a parent comes before its children
	Triangles int        // as in the file, for each use of a mesh; dividing long ones may draw more
	Points    int        // likewise
	Min, Max  mgl64.Vec3 // the bounds of its vertices, from their float64 values
	// Geographic is true if the coordinates are Earth-fixed, as (X, Z, -Y).
	Geographic bool
	// Projection, if not nil, is the coordinate system that the file's own coordinates were in.
	Projection Projection
	// Heights is the rule that put it on the Earth, or zero if it is not there.
	Heights heights.Rule
	// Animations and Bindings name nodes by their index in Nodes. A player reads them
	// as it goes, so they must not change once the model is in a world.
	Animations []rig.Animation
	Bindings   []rig.Binding // one for each node that is skinned or has morph targets
	// Warnings say what was ignored or assumed, one sentence each.
	Warnings []string
}

// Node is one node of a Model.
type Node struct {
	Name     string
	Parent   int     // an index into Model.Nodes, or -1 at the top
	Pose     hp.Pose // in the parent's space; always one that hp accepts
	Mesh     *Mesh   // nil for a node that only holds others; nodes may share one
	Material Material
	Color    color.NRGBA     // sRGB
	Light    *material.Light // or nil
	Camera   *Camera         // or nil
}

// Camera is a viewpoint at the origin of its node. It looks along -Z, with +Y up.
type Camera struct {
	Name string
	FOV  float64 // vertical, in degrees; 0 if the file gives none
	Near float64 // in metres; 0 if the file gives none
}
