package atmosphere

import "example.com/farplane/scene/drawlist"

// ScatterOnce remakes the view table of the Earth's air, leaving out light that has been scattered before.
func ScatterOnce(a *drawlist.Atmosphere, visibility float64) {
	medium, _ := Earth(visibility)
	light := newLightTables(medium)
	light.multiple = lightTable{}
	view := new(viewTable)
	view.update(light, viewpoint{height: float64(a.Height), sunUp: float64(a.Sun[2])})
	a.View = &view.listed
}
