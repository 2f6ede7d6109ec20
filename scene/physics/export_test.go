package physics

var Upright = upright
