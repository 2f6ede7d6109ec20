// Package hp keeps a hierarchy of transforms in float64 and narrows it to
// float32 as the very last step.
//
// A [Tree] stores the nodes and a [Transform] is a handle to one. A [Root] is
// the place that float32 coordinates are measured from. [Root.From] relates a
// node to the root through their nearest common ancestor, and [Narrow] rounds
// the small result for the GPU. Moving the root, a rebase, is an assignment: it
// touches no node, because matrices are only built when they are asked for.
//
// Units are metres and radians. Axes are right-handed with +Y up, and cameras
// look along -Z. Matrices are named destFromSource.
//
// A call that returns an error has changed nothing.
package hp
