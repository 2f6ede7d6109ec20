package scene

type terrainState struct{}
type terrainView struct{}
type terrainKeys struct{}

func (b *builder) addTerrain() error { return nil }
func (v *View) watchTerrain() error  { return nil }
func (v *View) settleTerrain() error { return nil }
func (v *View) closeTerrain()        {}
