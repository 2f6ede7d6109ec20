package save

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"weak"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/spatial"
)

// A save names each mesh, texture and shader of the scene by the first node that was loaded with
// it. So they stay shared with whatever has been given them since, and are written only if they have changed.

// assetKey says where the scene has an asset.
type assetKey struct {
	Node Key    `json:"node"`
	Slot string `json:"slot"`
}

// asset is one that the scene made. It is held weakly, so that removing a model frees its memory.
type asset struct {
	key    assetKey
	value  func() any       // returns the pointer, or nil once it is freed
	edited bool             // it is a mesh that was changed in place
	shader *material.Shader // a copy of it as it was loaded, if it is a shader
}

// loadedAssets lists the assets of a scene.
type loadedAssets struct {
	all       []*asset
	byPointer map[any]*asset // by weak pointer
}

// list adds those of a node that are not listed yet.
func (l *loadedAssets) list(node Key, a spatial.Appearance) {
	listAsset(l, assetKey{node, "mesh"}, a.Mesh)
	listAsset(l, assetKey{node, "texture"}, a.Material.Texture)
	if listAsset(l, assetKey{node, "maps"}, a.Material.Maps) != nil {
		for i, m := range a.Material.Maps.All() {
			listAsset(l, assetKey{node, fmt.Sprint("map ", i)}, m.Texture)
		}
	}
	if s := a.Material.Shader; s != nil {
		if listed := listAsset(l, assetKey{node, "shader"}, s); listed != nil {
			listed.shader = cloneShader(*s)
			for _, name := range slices.Sorted(maps.Keys(s.Textures)) {
				listAsset(l, assetKey{node, "sampler " + name}, s.Textures[name])
			}
		}
	}
}

// listAsset returns nil unless the pointer is new to the list.
func listAsset[T any](l *loadedAssets, key assetKey, pointer *T) *asset {
	if pointer == nil {
		return nil
	}
	held := weak.Make(pointer)
	if l.byPointer[held] != nil {
		return nil
	}
	a := &asset{key: key, value: func() any {
		if pointer := held.Value(); pointer != nil {
			return pointer
		}
		return nil
	}}
	l.all, l.byPointer[held] = append(l.all, a), a
	return a
}

func cloneShader(s material.Shader) *material.Shader {
	s.Params, s.Textures = maps.Clone(s.Params), maps.Clone(s.Textures)
	for name, values := range s.Params {
		s.Params[name] = slices.Clone(values)
	}
	return &s
}

// changed compares a shader's textures by pointer, since each must stay as it is.
func (a *asset) changed() bool {
	now, is := a.value().(*material.Shader)
	return a.edited || is && (now.Source != a.shader.Source || !maps.Equal(now.Textures, a.shader.Textures) || !reflect.DeepEqual(now.Params, a.shader.Params))
}

// KeepMesh has saves keep a mesh that was changed in place, even if it is one of the scene's.
func KeepMesh(w *core.World, mesh *assets.Mesh) {
	if b := core.Find[baseline](w); b != nil && b.assets.byPointer[weak.Make(mesh)] != nil {
		b.assets.byPointer[weak.Make(mesh)].edited = true
	}
}

// putAssets lets the save's values refer to the scene's assets, and writes those that have changed.
func (w *Writer) putAssets() {
	var changed []any
	living := map[any]*asset{}
	for _, a := range w.baseline.assets.all {
		if value := a.value(); value != nil {
			if living[value] = a; a.changed() {
				changed = append(changed, value)
			}
		}
	}
	w.values.Loaded = func(pointer any) (source json.RawMessage, changed bool) {
		if a := living[pointer]; a != nil {
			return JSON(w, a.key), a.changed()
		}
		return nil, false
	}
	for _, value := range changed {
		w.values.Encode(value)
		switch value := value.(type) {
		case *assets.Mesh:
			w.check(&spatial.Appearance{Mesh: value})
		case *material.Shader:
			w.Note(value.Check())
		}
	}
}

// restoreAssets finds the scene's assets that the save refers to, and changes them as they were changed.
func (r *Reader) restoreAssets() error {
	byKey := map[assetKey]*asset{}
	for _, a := range r.baseline.assets.all {
		byKey[a.key] = a
	}
	lost := 0
	changed, err := r.values.Link(func(source json.RawMessage) any {
		var key assetKey
		if json.Unmarshal(source, &key) != nil || byKey[key] == nil {
			lost++
			return nil
		}
		return byKey[key].value()
	})
	if lost > 0 {
		r.Warn("%d of its meshes, textures and shaders are no longer in the scene, perhaps because a model has changed", lost)
	}
	for i := 0; i < len(changed) && err == nil; i++ {
		switch value := changed[i].(type) {
		case *assets.Mesh:
			KeepMesh(r.World, value)
			err = r.World.Store.UpdateMesh(value)
		case *material.Shader:
			err = value.Check()
		default:
			err = errors.New("it changes what cannot change")
		}
	}
	if err != nil {
		return fmt.Errorf("a mesh or a shader of the save cannot be used: %w; use an earlier save", err)
	}
	return nil
}
