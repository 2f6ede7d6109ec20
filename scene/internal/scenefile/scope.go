package scenefile

import "example.com/farplane/scene/internal/strict"

type scopeKeys struct {
	Scopes []Scope `key:"scopes" doc:"Worlds and interiors of their own. A camera sees only the scope that it is in, and others through doorways."`
	Inset  *Site   `key:"inset" doc:"A second point of view, shown in a corner of the first."`
}

// Scope is an item of scopes.
type Scope struct {
	strict.Place
	Key      string `key:"key" required:"" doc:"The name that cameras, doorways and other scopes know it by."`
	Position Point  `key:"position" doc:"What its objects and doorways are measured from."`
	Frame    string `key:"frame" enum:"shared|own|pinned" doc:"The floating origin that it uses: its host's (the default), its own, or its own that never shifts."`
	Host     string `key:"host" doc:"An earlier scope, whose frame it shares. Default: the public one."`
	Environment
	Objects  []Object  `key:"objects" doc:"What is in it."`
	Doorways []Doorway `key:"doorways" doc:"The ways into it, and out again."`
}

// Doorway is a way into a Scope.
type Doorway struct {
	strict.Place
	From     string `key:"from" doc:"The scope on the doorway's +Z side. Default: the public one."`
	Position Point  `key:"position" doc:"The middle of the opening."`
	Rotation Angles `key:"rotation" doc:"Degrees about X, Y and Z, as for an object."`
	Width    Length `key:"width" required:"" min:"1e-6" doc:"Along its X."`
	Height   Length `key:"height" required:"" min:"1e-6" doc:"Along its Y."`
}
