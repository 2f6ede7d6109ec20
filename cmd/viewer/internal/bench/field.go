// Package bench times the frame loop on a scene, or on a large field of objects that it builds through the public API.
package bench

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
)

// Field describes the workload.
//
// With S = ceil(sqrt(Objects)), cube i is at (D + 10 (i mod S), 0.5, D + 10 (i div S)).
// On frame f the eye is at (D + 5 S + 0.5 f, 20, D + 5 S), looking along +X and 10 degrees down.
type Field struct {
	Objects  int
	Distance float64 // D, in metres
	Moving   int     // each object with i mod 100 below this bobs up and down
	// Layout is "field", as above, or one of these variations, all with the same view:
	//   scattered: what the eye cannot reach is strewn over the whole plane instead
	//   nested:    blocks of 8 x 8 objects, in districts of 8 x 8 blocks
	//   mixed:     four shapes and any colour
	Layout string
}

const (
	spacing = 10
	far     = 2000
	// viewSide is the width, in objects, of a square that holds all that the eye sees.
	viewSide  = 440
	blockSide = 8
)

// built is a field that stands in a world.
type built struct {
	Field
	world   *scene.World
	side    int
	frame   int
	movers  []hp.Transform
	workers []*mover
	moved   sync.WaitGroup
}

// mover lifts one share of the moving objects, on a goroutine of its own.
type mover struct {
	run func() // made once, so that starting it allocates nothing
	err error
}

func (f Field) build(stop func() error) (*built, error) {
	b := &built{Field: f, world: scene.New(), side: int(math.Ceil(math.Sqrt(float64(f.Objects))))}
	b.world.Environment = scene.Environment{Ground: scene.NoGround, Background: color.NRGBA{51, 51, 102, 255}}
	b.world.Camera = scene.Camera{Rotation: mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{0, 1, 0}).Mul(mgl64.QuatRotate(mgl64.DegToRad(-10), mgl64.Vec3{1, 0, 0})), Near: 0.1, Far: far}
	b.movers = make([]hp.Transform, 0, f.Objects/100*f.Moving+f.Moving)
	place, err := b.placer()
	if err != nil {
		return nil, err
	}
	for i := range f.Objects {
		o, err := place(i)
		if i%(1<<16) == 0 {
			err = errors.Join(err, stop())
		}
		if err != nil {
			return nil, err
		}
		object, err := b.world.Add(o)
		if err != nil {
			return nil, err
		}
		if i%100 < f.Moving {
			b.movers = append(b.movers, object)
		}
	}
	b.startWorkers(runtime.GOMAXPROCS(0))
	b.world.OnStep(b.step)
	return b, nil
}

func (b *built) cube(column, row int) scene.Object {
	position := mgl64.Vec3{b.Distance + float64(column*spacing), 0.5, b.Distance + float64(row*spacing)}
	return scene.Object{Shape: assets.Cube, Pose: hp.Pose{Position: position}}
}

// placer returns the function that describes each object of the layout.
func (b *built) placer() (func(i int) (scene.Object, error), error) {
	random := rand.New(rand.NewPCG(1, 2))
	switch b.Layout {
	case "field", "":
		return func(i int) (scene.Object, error) { return b.cube(i%b.side, i/b.side), nil }, nil
	case "scattered":
		near := min(viewSide, b.side)
		return func(i int) (scene.Object, error) {
			o := b.cube((b.side-near)/2+i%near, (b.side-near)/2+i/near)
			if i >= near*near {
				o.Pose.Position = mgl64.Vec3{(random.Float64() - 0.5) * scene.PlaneWidth, 0.5, (random.Float64() - 0.5) * scene.PlaneWidth}
			}
			return o, nil
		}, nil
	case "nested":
		return b.nestedPlacer(), nil
	case "mixed":
		shapes := [...]assets.Shape{assets.Cube, assets.Sphere, assets.Cylinder, assets.Cone}
		return func(i int) (scene.Object, error) {
			o, bits := b.cube(i%b.side, i/b.side), random.Uint32()
			o.Shape, o.Color = shapes[bits>>30], color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 255}
			return o, nil
		}, nil
	}
	return nil, fmt.Errorf("there is no layout %q; use field, scattered, nested or mixed", b.Layout)
}

func (b *built) nestedPlacer() func(i int) (scene.Object, error) {
	type tile struct{ width, column, row int } // a container, by its least corner in objects
	containers := map[tile]hp.Transform{}
	return func(i int) (scene.Object, error) {
		column, row := i%b.side, i/b.side
		var parent hp.Transform
		var corner mgl64.Vec3
		for _, width := range [...]int{blockSide * blockSide, blockSide} {
			t := tile{width, column - column%width, row - row%width}
			at := b.cube(t.column, t.row).Pose.Position.Sub(mgl64.Vec3{0, 0.5, 0})
			container, made := containers[t]
			if !made {
				var err error
				if container, err = b.world.Add(scene.Object{Parent: parent, Pose: hp.Pose{Position: at.Sub(corner)}}); err != nil {
					return scene.Object{}, err
				}
				containers[t] = container
			}
			parent, corner = container, at
		}
		o := b.cube(column, row)
		o.Parent, o.Pose.Position = parent, o.Pose.Position.Sub(corner)
		return o, nil
	}
}

// step moves the eye and the moving objects to where they are on the next frame.
func (b *built) step(float64) (err error) {
	middle := b.Distance + float64(b.side*spacing)/2
	b.world.Camera.Position = mgl64.Vec3{middle + 0.5*float64(b.frame), 20, middle}
	b.moved.Add(len(b.workers))
	for _, m := range b.workers {
		go m.run()
	}
	b.moved.Wait()
	for _, m := range b.workers {
		err = cmp.Or(err, m.err)
	}
	b.frame++
	return err
}

// startWorkers shares the moving objects out. Different nodes may be moved from different goroutines.
func (b *built) startWorkers(shares int) {
	for share := range min(shares, len(b.movers)) {
		m, count := new(mover), min(shares, len(b.movers))
		m.run = func() {
			defer b.moved.Done()
			m.err = b.lift(len(b.movers)*share/count, len(b.movers)*(share+1)/count)
		}
		b.workers = append(b.workers, m)
	}
}

func (b *built) lift(first, end int) error {
	phase := 0.1 * float64(b.frame)
	hundred, unit := first/b.Moving, first%b.Moving
	for _, object := range b.movers[first:end] {
		at, err := object.Position()
		if err == nil {
			err = object.SetPosition(mgl64.Vec3{at[0], 1 + 0.5*math.Sin(phase+float64(100*hundred+unit)), at[2]})
		}
		if err != nil {
			return err
		}
		if unit++; unit == b.Moving {
			hundred, unit = hundred+1, 0
		}
	}
	return nil
}
