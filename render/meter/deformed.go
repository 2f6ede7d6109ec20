package meter

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
	skin "example.com/farplane/assets/rig"
	"example.com/farplane/hp"
)

// deformation returns an object's mesh and pose, or a nil mesh if it is not deformed.
func (m *Meter) deformation(object hp.Transform) (*assets.Mesh, skin.Pose) {
	pose, deformed := m.world.Deformation(object)
	if !deformed {
		return nil, pose
	}
	described, _ := m.world.Describe(object) // it is alive, since it has a pose
	if described.Mesh.Rig == nil {
		return nil, pose
	}
	return described.Mesh, pose
}

// snapToVertex moves a probe on a deformed mesh to the nearest vertex, which it can then follow from pose to pose.
func (m *Meter) snapToVertex(p *probe) {
	mesh, pose := m.deformation(p.object)
	if mesh == nil {
		return
	}
	picked, least := p.local, math.Inf(1)
	for i, position := range mesh.Positions {
		if distance := mesh.Rig.Deform(pose, i, position).Sub(picked).LenSqr(); distance < least {
			p.vertex, least = i+1, distance
			p.local = [3]float64{float64(position[0]), float64(position[1]), float64(position[2])}
		}
	}
}

// target returns a point of an object's mesh to aim at, another for each call.
func (m *Meter) target(object hp.Transform, mesh *assets.Mesh) vector {
	rigged, pose := m.deformation(object)
	if rigged != mesh {
		return widenSingle(m.pointOn(mesh))
	}
	m.tries++
	vertex := int(uint(m.tries) * 7919 % uint(len(mesh.Positions))) // a prime, to spread them over the mesh
	return deformed(widenSingle(mesh.Positions[vertex]), mesh.Rig, vertex, pose)
}

// posed returns where a probe is in its mesh's space. It is not found if the mesh has begun or ceased to be deformed.
func (m *Meter) posed(p *probe) (point vector, found bool) {
	mesh, pose := m.deformation(p.object)
	point = widenSingle(single(p.local))
	if mesh == nil || p.vertex == 0 || p.vertex > len(mesh.Positions) {
		return point, mesh == nil && p.vertex == 0
	}
	return deformed(point, mesh.Rig, p.vertex-1, pose), true
}

// deformed is the oracle's own skinning, which shares no code with the scene's or the shader's.
func deformed(point vector, mesh *skin.Mesh, vertex int, pose skin.Pose) vector {
	for i, weight := range pose.Weights {
		if offsets := mesh.Targets[i].Positions; len(offsets) > 0 {
			point = point.add(widenSingle(offsets[vertex]).scaled([3]float64{weight, weight, weight}))
		}
	}
	if len(pose.Joints) == 0 || mesh.PerVertex == 0 {
		return point
	}
	var sum vector
	for _, in := range mesh.Influences[vertex*mesh.PerVertex:][:mesh.PerVertex] {
		for row := 0; row < 3 && in.Weight > 0; row++ {
			joint := &pose.Joints[in.Joint]
			moved := wide{hi: joint.At(row, 3)}
			for column := range point {
				moved = moved.add(point[column].times(joint.At(row, column)))
			}
			sum[row] = sum[row].add(moved.times(float64(in.Weight)))
		}
	}
	return sum
}

func widenSingle(v mgl32.Vec3) vector {
	return widen([3]float64{float64(v[0]), float64(v[1]), float64(v[2])})
}
