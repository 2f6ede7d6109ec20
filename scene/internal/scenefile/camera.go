package scenefile

import "example.com/farplane/scene/internal/strict"

// Camera is a point of view.
type Camera struct {
	strict.Place
	Position *Point  `key:"position" doc:"Where it is. Default [0, 1.7, 0]."`
	LookAt   *Point  `key:"look_at" doc:"A point that it faces. If omitted, it looks along -Z."`
	FOV      float64 `key:"fov" min:"0.001" below:"180" doc:"The vertical field of view in degrees. Default: the camera's, or 60."`
	Near     Length  `key:"near" min:"1e-6" doc:"Nothing nearer is drawn. Default: the camera's, or 5mm."`
	Far      Length  `key:"far" above:"0" doc:"Nothing further is drawn. Default: the camera's, or no limit."`
	Parent   string  `key:"parent" doc:"The object that carries it. Position, look_at and up are then in that object's space."`
	Scope    string  `key:"scope" doc:"The key of the scope that it is in."`
}

// Site is a camera with a name.
type Site struct {
	Name string `key:"name" required:"" doc:"The name that --site and the tour know it by."`
	Camera
}

type tourKeys struct {
	Tour []Leg `key:"tour" doc:"The legs of the tour flight. If omitted, it circles each site in turn."`
}

// Leg is one part of the tour.
type Leg struct {
	strict.Place
	Site    string   `key:"site" doc:"Where the leg is. Default: where the tour began."`
	Flight  string   `key:"flight" enum:"still|drift|walk|orbit|sprint|border" doc:"How the camera moves there. Default drift."`
	Seconds Seconds  `key:"seconds" min:"0.01" max:"1e9" doc:"How long the leg lasts. Default 8."`
	Glide   Seconds  `key:"glide" min:"0" max:"1e9" doc:"How much of that time is spent flying there from the previous leg. If omitted, the camera jumps."`
	Caption string   `key:"caption" doc:"Text to show during the leg."`
	Split   []string `key:"split" doc:"One strategy to show, or two to show side by side."`
	Show    []string `key:"show" enum:"graph|magnifier|root|cells|lattice" doc:"Visual aids to show during the leg."`
}
