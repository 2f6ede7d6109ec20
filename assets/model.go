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
	Nodes     []Node     `json:"Nodes"`     // a parent comes before its children
	Triangles int        `json:"Triangles"` // as in the file, for each use of a mesh; dividing long ones may draw more
	Points    int        `json:"Points"`    // likewise
	Min       mgl64.Vec3 `json:"Min"`       // with Max, the bounds of its vertices, from their float64 values
	Max       mgl64.Vec3 `json:"Max"`
	// Geographic is true if the coordinates are Earth-fixed, as (X, Z, -Y).
	Geographic bool `json:"Geographic"`
	// Projection, if not nil, is the coordinate system that the file's own coordinates were in.
	Projection Projection `json:"-"`
	// Heights is the rule that put it on the Earth, or zero if it is not there.
	Heights heights.Rule `json:"-"`
	// Animations and Bindings name nodes by their index in Nodes. A player reads them
	// as it goes, so they must not change once the model is in a world.
	Animations []rig.Animation `json:"Animations"`
	Bindings   []rig.Binding   `json:"Bindings"` // one for each node that is skinned or has morph targets
	// Warnings say what was ignored or assumed, one sentence each.
	Warnings []string `json:"Warnings"`
}

// Node is one node of a Model.
type Node struct {
	Name     string          `json:"Name"`
	Parent   int             `json:"Parent"` // an index into Model.Nodes, or -1 at the top
	Pose     hp.Pose         `json:"Pose"`   // in the parent's space; always one that hp accepts
	Mesh     *Mesh           `json:"Mesh"`   // nil for a node that only holds others; nodes may share one
	Material Material        `json:"Material"`
	Color    color.NRGBA     `json:"Color"`  // sRGB
	Light    *material.Light `json:"Light"`  // or nil
	Camera   *Camera         `json:"Camera"` // or nil
}

// Camera is a viewpoint at the origin of its node. It looks along -Z, with +Y up.
type Camera struct {
	Name string  `json:"Name"`
	FOV  float64 `json:"FOV"`  // vertical, in degrees; 0 if the file gives none
	Near float64 `json:"Near"` // in metres; 0 if the file gives none
}
