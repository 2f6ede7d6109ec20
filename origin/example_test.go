package origin_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

func Example() {
	frame, err := origin.NewFrame(origin.Config{})
	if err != nil {
		log.Fatal(err)
	}
	frame.OnShift(func(s origin.Shift) { fmt.Printf("the root moved by %.0f\n", s.Delta) })
	for _, x := range []float64{50_000_000, 50_000_500, 50_001_000} {
		if _, err := frame.Update(origin.Focus{Position: mgl64.Vec3{x, 1.7, 0}}); err != nil {
			log.Fatal(err)
		}
	}
	post, _ := frame.Root().Narrow(mgl64.Vec3{50_001_003.25, 0, 0})
	fmt.Println(post.M)
	// Output:
	// the root moved by [49999872 0 0]
	// the root moved by [1024 0 0]
	// [107.25 0 0]
}

// Restless follows the camera once it has gone 100 m or ten seconds have passed.
type Restless struct{}

func (Restless) Next(s origin.State) (hp.Root, error) {
	return s.Follow(s.Distance > 100 || s.Elapsed > 10), nil
}

func (Restless) Traits() origin.Traits {
	return origin.Traits{SubtractOnGPU: true, IgnoresNearest: true}
}

func ExampleStrategy() {
	frame, _ := origin.NewFrame(origin.Config{Strategy: Restless{}})
	for _, x := range []float64{0, 60, 120} {
		shifted, _ := frame.Update(origin.Focus{Position: mgl64.Vec3{x, 0, 0}})
		fmt.Println(x, shifted)
	}
	// Output:
	// 0 false
	// 60 false
	// 120 true
}

func ExampleParse() {
	fmt.Println(origin.Parse("grid:16km"))
	fmt.Println(origin.Parse("timer:0"))
	// Output:
	// grid:16000m <nil>
	// <nil> strategy "timer:0": the value must be above zero; leave it out for the default
}

func ExampleLattice() {
	// Columns 100 m and 300 m wide by turns, no floors, and rows of 64 m.
	lattice, _ := origin.NewLattice([]float64{100, 300}, nil, []float64{64})
	p, _ := lattice.Locate(mgl64.Vec3{-350, 1200, 130})
	fmt.Println(p.Cell, p.Offset) // [-2 0 2] [50 1200 2]

	frame, _ := origin.NewFrame(origin.Config{Lattice: lattice, Start: lattice.CenterCell()})
	fmt.Println(frame.Origin().Position)
	// Output:
	// [-2 0 2] [50 1200 2]
	// [-150 0 -32]
}

func ExampleOrigin_Grouping() {
	frame, _ := origin.NewFrame(origin.Config{Start: origin.Start{Cell: origin.Cell{5, 0, 0}}})
	small, _ := origin.Cubes(100)
	props, _ := frame.Origin().Grouping(small)
	fmt.Println(props.Cell, props.Position) // [51 0 0] [-20 0 0]
	// Output: [51 0 0] [-20 0 0]
}

func ExampleCellPos() {
	sender, _ := origin.NewFrame(origin.Config{Start: origin.Start{Cell: origin.Cell{4882, 0, 0}}})
	receiver, _ := origin.NewFrame(origin.Config{Start: origin.Start{Cell: origin.Cell{4883, 0, 0}}})

	buoy, _ := sender.Origin().Locate(hp.RootPos{M: mgl32.Vec3{850.25, 0, 0}})
	packet, _ := buoy.MarshalBinary()

	var got origin.CellPos
	if err := got.UnmarshalBinary(packet); err != nil {
		log.Fatal(err)
	}
	fmt.Println(receiver.Origin().Narrow(got).M) // [-173.75 0 0]

	text, _ := json.Marshal(got)
	fmt.Println(len(packet), string(text))
	// Output:
	// [-173.75 0 0]
	// 17 {"version":1,"cell":["4882","0","0"],"offset":[850.25,0,0],"bits":32}
}

func ExampleTracker() {
	frame, _ := origin.NewFrame(origin.Config{})
	ann, _ := frame.Track(mgl64.Vec3{500, 0, 0})
	bob, _ := frame.Track(mgl64.Vec3{600, 0, 0})
	defer ann.Leave()
	for _, x := range []float64{600, 1100, 1200} {
		_ = bob.Move(mgl64.Vec3{x, 0, 0})
		shifted, _ := frame.Update(origin.Focus{Passive: true}) // a server has no camera
		fmt.Println(shifted, frame.Origin().Cell)
	}
	// Output:
	// false [0 0 0]
	// true [1 0 0]
	// false [1 0 0]
}

func ExampleChange() {
	frame, _ := origin.NewFrame(origin.Config{})
	var player mgl64.Vec3
	harbour := origin.CellPos{Cell: origin.Cell{9000, 0, 0}, Offset: mgl64.Vec3{12, 0, 0}}
	err := frame.Request(origin.Change{
		Cell:  harbour.Cell,
		Apply: func() { player = frame.Lattice().Position(harbour) },
	})
	if err != nil {
		log.Fatal(err)
	}
	shifted, _ := frame.Update(origin.Focus{Position: player})
	fmt.Printf("%v %v %.0f\n", shifted, frame.Origin().Cell, player)
	// Output: true [9000 0 0] [9216012 0 0]
}

func ExampleUser() {
	frame, _ := origin.NewFrame(origin.Config{})
	physicsBusy, collidersLeft := errors.New("physics is in mid-step"), 0
	leave := frame.Register(origin.User{
		Ready: func() error { return physicsBusy },
		Begin: func(origin.Shift) { collidersLeft = 2 },
		Work:  func() bool { collidersLeft--; return collidersLeft == 0 },
		End:   func(origin.Shift) { fmt.Println("all moved") },
	})
	defer leave()
	for range 3 {
		shifted, _ := frame.Update(origin.Focus{Position: mgl64.Vec3{5000, 0, 0}})
		fmt.Println(shifted, frame.Delay())
		physicsBusy = nil
	}
	// Output:
	// false physics is in mid-step
	// true <nil>
	// all moved
	// false <nil>
}

func ExampleChunks() {
	frame, _ := origin.NewFrame(origin.Config{})
	terrain, _ := origin.NewChunks(frame, origin.ChunkConfig[[]hp.RootPos]{
		Method: origin.Method{Budget: 1},
	})
	terrain.Put(origin.Cell{1, 0, 0}, []hp.RootPos{{M: mgl32.Vec3{6, 0, 0}}})
	terrain.Put(origin.Cell{2, 0, 0}, []hp.RootPos{{M: mgl32.Vec3{6, 0, 0}}})

	_, _ = frame.Update(origin.Focus{Position: mgl64.Vec3{1100, 0, 0}}) // moves one of the two
	for chunk := range terrain.All() {
		draw(chunk.Data, hp.Narrow(chunk.RootFromData))
	}
	// Output:
	// [2054 0 0] is drawn at [1030 0 0]
	// [6 0 0] is drawn at [6 0 0]
}

func draw(points []hp.RootPos, rootFromData mgl32.Mat4) {
	fmt.Println(points[0].M, "is drawn at", mgl32.TransformCoordinate(points[0].M, rootFromData))
}

func ExampleStream() {
	frame, _ := origin.NewFrame(origin.Config{})
	tiles, _ := origin.NewLattice([]float64{256}, nil, []float64{256})
	terrain, _ := origin.NewChunks(frame, origin.ChunkConfig[[]hp.RootPos]{Lattice: tiles})
	readTile := func(context.Context, origin.Cell) ([]hp.RootPos, error) { return make([]hp.RootPos, 4), nil }
	player := mgl64.Vec3{50_000_000, 1.7, 128}

	stream, err := origin.NewStream(terrain, origin.StreamConfig[[]hp.RootPos]{
		Load: readTile, Radius: 300, Lockstep: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer stream.Close()
	// Each frame:
	if _, err := frame.Update(origin.Focus{Position: player}); err != nil {
		log.Print(err)
	}
	if err := stream.Update(player); err != nil {
		log.Print(err)
	}
	fmt.Println(terrain.Stats().Chunks, "tiles")
	// Output: 9 tiles
}

func ExampleFrame_Restore() {
	frame, _ := origin.NewFrame(origin.Config{Strategy: origin.Grid{Cell: 512}})
	_, _ = frame.Update(origin.Focus{Position: mgl64.Vec3{50_000_000, 0, 0}})

	settled, release := frame.Hold("saving")
	<-settled // on the frame's own goroutine, poll this between updates
	data, _ := frame.MarshalBinary()
	release()

	loaded, _ := origin.NewFrame(origin.Config{})
	if err := loaded.Restore(data, hp.Transform{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Strategy(), loaded.Origin().Cell, loaded.Origin() == frame.Origin())
	// Output: grid:512m [97656 0 0] true
}

func ExampleScopes() {
	public, _ := origin.NewFrame(origin.Config{})
	scopes := origin.NewScopes(public)
	scopes.OnShift(func(owner origin.Scope, s origin.Shift) {
		fmt.Printf("%s moved by %.0f\n", owner.Key, s.Delta)
	})

	island, _ := scopes.Ensure(origin.Scope{ID: 1, Key: "island"}, origin.Lattice{})
	inn, _ := scopes.Share(origin.Scope{ID: 2, Key: "inn"}, 1)
	crypt, _ := scopes.Pin(origin.Scope{ID: 3, Key: "crypt"}, mgl64.Vec3{10_000_000, 0, 0})

	_, _ = island.Update(origin.Focus{Position: mgl64.Vec3{5_000_000, 0, 0}})
	fmt.Println(inn == island, scopes.ByKey("inn").Owner.Key, crypt.Origin().Cell)
	// Output:
	// island moved by [4999168 0 0]
	// true island [9766 0 0]
}

func ExampleOrigin_FromOrigin() {
	street, _ := origin.NewFrame(origin.Config{Start: origin.Start{Cell: origin.Cell{9765, 0, 0}}})
	crypt, _ := origin.NewScopes(street).Pin(origin.Scope{ID: 3}, mgl64.Vec3{10_000_000, 0, 0})

	streetFromCrypt, err := street.Origin().FromOrigin(crypt.Origin())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(streetFromCrypt.Point(mgl64.Vec3{-384, 0, 0})) // [640 0 0]
	// Output: [640 0 0]
}
