package meter

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// oracle says where a point belongs on screen. It reads what is stored (local poses,
// parts and the camera) and calls none of the maths that the picture is made with.
type oracle struct {
	camera scene.Camera
	size   mgl64.Vec2 // pixels
	focal  float64    // pixels for each unit of tangent
}

func newOracle(camera scene.Camera, width, height int) oracle {
	halfAngle := cmp.Or(camera.FOV, 60) * math.Pi / 360
	return oracle{camera, mgl64.Vec2{float64(width), float64(height)}, float64(height) / 2 / math.Tan(halfAngle)}
}

// sight is a point as the camera should see it.
type sight struct {
	pixel           mgl64.Vec2 // from the bottom left corner
	inView          mgl64.Vec3
	depth, distance float64 // metres; depth is negative behind the eye
}

// see projects a point of a node's space. The zero node is the universe.
func (o *oracle) see(node hp.Transform, point vector) sight {
	// What lies above the nearest shared ancestor moves the point and the eye alike,
	// so its translations are left out, and cost no digits.
	shared := sharedAncestor(node, o.camera.Parent)
	offset := lift(point, node, shared).sub(lift(widen(o.camera.Position), o.camera.Parent, shared))
	for n := shared; n != (hp.Transform{}); n = n.Parent() {
		pose := poseOf(n)
		offset = offset.scaled(pose.Scale).turned(pose.Rotation.W, pose.Rotation.V)
	}
	// A camera takes its ancestors' rotations and none of their scales.
	v := unturn(offset, o.camera.Parent).turned(-o.camera.Rotation.W, o.camera.Rotation.V)
	depth := -v[2].hi
	return sight{
		pixel:  mgl64.Vec2{o.size[0]/2 + o.focal*v[0].hi/depth, o.size[1]/2 + o.focal*v[1].hi/depth},
		inView: mgl64.Vec3{v[0].hi, v[1].hi, v[2].hi}, depth: depth, distance: v.length(),
	}
}

// pixelsPerMetre returns the most that a small move of a point shifts its picture.
func (o *oracle) pixelsPerMetre(s sight) float64 { return o.focal * s.distance / (s.depth * s.depth) }

// step returns the coarsest float64 step, in metres, among the positions that relate a node to the camera.
func (o *oracle) step(node hp.Transform) float64 {
	shared := sharedAncestor(node, o.camera.Parent)
	inShared := func(step float64, node hp.Transform) float64 {
		for ; node != shared; node = node.Parent() {
			pose := poseOf(node)
			step = max(step*largest(pose.Scale), step64(largest(pose.Position)))
		}
		return step
	}
	step := max(inShared(0, node), inShared(step64(largest(o.camera.Position)), o.camera.Parent))
	for n := shared; n != (hp.Transform{}); n = n.Parent() {
		step *= largest(poseOf(n).Scale)
	}
	return step
}

func step64(x float64) float64 { return math.Nextafter(x, math.Inf(1)) - x }

func largest(v mgl64.Vec3) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }

// lift takes a point of a node's space to the space of one of its ancestors.
func lift(point vector, node, ancestor hp.Transform) vector {
	for ; node != ancestor; node = node.Parent() {
		pose := poseOf(node)
		point = point.scaled(pose.Scale).turned(pose.Rotation.W, pose.Rotation.V).add(widen(pose.Position))
	}
	return point
}

// unturn undoes the rotations from the universe down to a node.
func unturn(v vector, node hp.Transform) vector {
	if node == (hp.Transform{}) {
		return v
	}
	q := poseOf(node).Rotation
	return unturn(v, node.Parent()).turned(-q.W, q.V)
}

// throughPart takes a point of a container's mesh to the container's space.
func throughPart(nodeFromPart *mgl32.Mat4, point vector) (v vector) {
	for row := range v {
		v[row].hi = float64(nodeFromPart[12+row])
		for column, x := range point {
			v[row] = v[row].add(x.times(float64(nodeFromPart[4*column+row])))
		}
	}
	return v
}

func poseOf(node hp.Transform) hp.Pose {
	pose, _ := node.Local() // the meter holds only living nodes
	return pose
}

func sharedAncestor(a, b hp.Transform) hp.Transform {
	for lead := generations(a) - generations(b); a != b; {
		if lead > 0 {
			a, lead = a.Parent(), lead-1
		} else {
			b, lead = b.Parent(), lead+1
		}
	}
	return a
}

func generations(node hp.Transform) (count int) {
	for ; node != (hp.Transform{}); node = node.Parent() {
		count++
	}
	return count
}
