package drawlist

// Globe is an ellipsoid that is drawn for each pixel and has no mesh.
type Globe struct{}
