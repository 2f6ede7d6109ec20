package scene

import (
	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/terrain"
)

// Terrain returns the state of the world's first [terrain.Terrain], if it has one. All views of a world share it.
func (v *View) Terrain() (stats terrain.Stats, found bool) {
	if t := find[terrain.Terrain](v.world); t != nil {
		return t.Stats(), true
	}
	return terrain.Stats{}, false
}

// SetDuplicate chooses how that terrain follows a shift, from the next one on: by duplicating, or in place.
func (w *World) SetDuplicate(duplicate bool) {
	if t := find[terrain.Terrain](w); t != nil {
		t.SetDuplicate(duplicate)
	}
}

func (b *builder) addTerrain() error {
	keys := b.file.Terrain
	if keys == nil {
		return nil
	}
	config := terrain.Config{
		Seed: keys.Seed, Peak: float64(keys.Height), Cell: float64(keys.Cell), Detail: keys.Detail, Radius: float64(keys.Radius),
		Shift: origin.Method{Budget: keys.Budget, Duplicate: keys.Shift == "duplicate"}, Borders: keys.Borders,
	}
	if p := keys.Props; p != nil {
		config.Props = &terrain.Props{Cell: float64(p.Cell), Radius: float64(p.Radius), Spacing: float64(p.Spacing)}
	}
	if keys.Water != nil {
		shader, err := b.shader(keys.Water)
		if err != nil {
			return err
		}
		config.Water = assets.Material{Gloss: 0.9, Shader: shader}
	}
	t, err := terrain.New(config)
	if err != nil {
		return keys.Wrap(err)
	}
	node, err := b.world.AddSource(t, hp.Transform{})
	if err == nil && keys.Solid {
		err = b.world.AddMeshSolid(node)
	}
	return keys.Wrap(err)
}
