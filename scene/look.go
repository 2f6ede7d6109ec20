package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// look is a mesh and a material, shared by every object that has both.
type look struct {
	drawlist.Look
	key    lookKey
	meshes [assets.Details]*assets.Mesh // coarse to fine
	bounds box
	users  int
}

type lookKey struct {
	shape        assets.Shape
	mesh         *assets.Mesh
	material     assets.Material
	textureSpace hp.Transform
}

// round reports whether the look has levels of detail.
func (l *look) round() bool { return l.meshes[0] != l.meshes[assets.Details-1] }

func (l *look) finest() *assets.Mesh { return l.meshes[assets.Details-1] }

// looks numbers the looks in use. Number 0 is "not drawn".
type looks struct {
	pool[look]
	numbers map[lookKey]uint32
	last    uint32 // objects tend to be added in runs of one look
	shapes  map[assets.Shape][assets.Details]*assets.Mesh
}

// acquire returns the number of an object's look, and counts one more user of it.
func (ls *looks) acquire(o *Object) (uint32, error) {
	key := lookKey{shape: o.Shape, mesh: o.Mesh, material: o.Material}
	if o.Mesh != nil {
		key.shape = assets.NoShape
	} else if o.Shape == assets.NoShape {
		return 0, nil
	}
	if o.Material.Triplanar > 0 {
		key.textureSpace = o.TextureSpace
	}
	if l := ls.all[ls.last]; l == nil || l.key != key {
		number, known := ls.numbers[key]
		if !known {
			made, err := ls.make(key)
			if err != nil {
				return 0, err
			}
			number = ls.put(made)
			ls.numbers[key] = number
		}
		ls.last = number
	}
	ls.all[ls.last].users++
	return ls.last, nil
}

func (ls *looks) release(number uint32) {
	if number == 0 {
		return
	}
	l := ls.all[number]
	if l.users--; l.users == 0 {
		l.Retired = true
		delete(ls.numbers, l.key)
		ls.drop(number)
	}
}

func (ls *looks) retireAll() {
	for _, number := range ls.numbers {
		ls.all[number].Retired = true
	}
}

func (ls *looks) make(key lookKey) (*look, error) {
	if err := checkMaterial(key.material); err != nil {
		return nil, err
	}
	l := &look{Look: drawlist.Look{Shape: key.shape, Material: key.material}, key: key}
	if key.mesh == nil {
		if _, err := assets.ParseShape(key.shape.String()); err != nil {
			return nil, fmt.Errorf("scene: %w", err)
		}
		l.meshes = ls.shapeMeshes(key.shape)
	} else {
		if err := checkMesh(key.mesh); err != nil {
			return nil, err
		}
		for detail := range l.meshes {
			l.meshes[detail] = key.mesh
		}
	}
	l.bounds = emptyBox()
	for _, p := range l.finest().Positions {
		l.bounds.include(box{widen(p), widen(p)})
	}
	if !hp.Finite(l.bounds.min) || !hp.Finite(l.bounds.max) {
		return nil, errors.New("scene: a mesh has a position that is NaN or infinite")
	}
	l.bounds = l.bounds.padded(float64(l.finest().Ribbon) / 2)
	return l, nil
}

func (ls *looks) shapeMeshes(shape assets.Shape) [assets.Details]*assets.Mesh {
	meshes, made := ls.shapes[shape]
	if !made {
		for detail := range meshes {
			if meshes[detail] = meshes[0]; detail == 0 || shape != assets.Cube {
				meshes[detail] = shape.Mesh(detail)
			}
		}
		ls.shapes[shape] = meshes
	}
	return meshes
}

func checkMaterial(m assets.Material) error {
	for _, v := range [...]float64{m.Triplanar, float64(m.Cutoff), float64(m.Gloss), float64(m.Glow)} {
		if !(v >= 0) || math.IsInf(v, 0) {
			return fmt.Errorf("scene: a material has the value %v; use finite numbers of zero or more", v)
		}
	}
	if t := m.Texture; t != nil && (t.Image == nil || t.Image.Rect.Empty()) {
		return errors.New("scene: a texture has no pixels; give it an image, or leave it out")
	}
	return nil
}

// checkMesh refuses a mesh that would make a renderer read outside its arrays.
func checkMesh(m *assets.Mesh) error {
	count := len(m.Positions)
	if count == 0 || len(m.Indices) == 0 || len(m.Indices)%3 != 0 {
		return fmt.Errorf("scene: a mesh has %d positions and %d indices; give it three indices for each triangle", count, len(m.Indices))
	}
	for _, n := range [...]int{len(m.Normals), len(m.UVs), len(m.Colors)} {
		if n != 0 && n != count {
			return fmt.Errorf("scene: a mesh has %d positions but %d normals, UVs or colours; give one for each position, or none", count, n)
		}
	}
	for _, index := range m.Indices {
		if int(index) >= count {
			return fmt.Errorf("scene: a mesh uses position %d; use an index from 0 to %d", index, count-1)
		}
	}
	return nil
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// single rounds a direction or a colour. Positions go through hp.Narrow.
func single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
