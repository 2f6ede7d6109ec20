package drawlist

// Portal is a doorway, and the picture seen through it.
type Portal struct{}
