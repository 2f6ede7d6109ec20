package scenefile

type globeKeys struct {
	Globe *Globe `key:"globe" doc:"Makes the object a planet, a moon or a star, drawn for each pixel at any size."`
}

// Globe is the value of the key globe.
type Globe struct {
	Surface    string   `key:"surface" enum:"cratered|icy|living|banded|star|earth" doc:"Its pattern. A star lights all else, and earth has the real continents. Default cratered."`
	Radius     Length   `key:"radius" required:"" min:"0.001" max:"1e15" doc:"At the equator. The poles are along the object's Y."`
	Flattening float64  `key:"flattening" min:"0" below:"0.9" doc:"How much smaller the polar radius is, as a fraction of radius."`
	Color      HexColor `key:"color" doc:"The colour of its highlands, frost, land, pale bands or light."`
	Accent     HexColor `key:"accent" doc:"The colour of its plains, cracks, seas, dark bands or rim."`
	Air        HexColor `key:"air" doc:"The colour of its sky. If omitted, it has no atmosphere."`
	AirHeight  Length   `key:"air_height" above:"0" doc:"The height in which the air thins by a factor of e. Default: radius / 400."`
	Seed       int      `key:"seed" doc:"Each number gives another pattern."`
}
