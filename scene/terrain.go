package scene

type terrainState struct{}
type terrainView struct{}
type terrainKeys struct{}

func (b *builder) addTerrain() error { return nil }
func (v *View) watchTerrain() error  { return nil }
func (v *View) settleTerrain() error { return nil }
func (v *View) closeTerrain()        {}

// TerrainStats tells the memory that streamed terrain takes, and the progress of its shift.
type TerrainStats struct {
	Chunks    int     // cells that have data, in both groupings
	Bytes     int64   // of that data, copies included
	Shifting  bool    // some chunks have yet to follow the latest shift
	Progress  float64 // the part that has followed it, from 0 to 1
	Duplicate bool    // chunks are duplicated, and not shifted in place
}

// Terrain returns the state of the terrain, if the scene has any.
func (v *View) Terrain() (TerrainStats, bool) { return TerrainStats{}, false }

// SetDuplicate chooses how terrain follows a shift, from the next one on: by duplicating, or in place.
func (w *World) SetDuplicate(bool) {}
