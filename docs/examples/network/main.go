// Network runs a server and two clients on loopback. Each has an origin of its
// own, and all three agree on every position to the bit.
//
//	go run ./docs/examples/network
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
)

const ticks = 200

// A voyage is one client's boat: where it starts, and the metres it sails each tick.
type voyage struct{ start, step mgl64.Vec3 }

var voyages = []voyage{
	{mgl64.Vec3{50_000_000.1, 0.3, -7_000_000.7}, mgl64.Vec3{10.1, 0, 0.7}},
	{mgl64.Vec3{50_003_000.2, 0.3, -7_002_000.9}, mgl64.Vec3{-0.3, 0, 17.3}},
}

// peer is one party's view: its own origin, and every boat at every tick.
type peer struct {
	frame *origin.Frame
	seen  [][]origin.CellPos
}

// session returns the server's view and then those of the clients.
func session(ctx context.Context) ([]*peer, error) {
	peers := make([]*peer, 1+len(voyages))
	for i := range peers {
		frame, err := origin.NewFrame(origin.Config{})
		if err != nil {
			return nil, err
		}
		peers[i] = &peer{frame: frame}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	hangUp := func() { _ = listener.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()

	errs := make([]error, len(peers))
	var all sync.WaitGroup
	all.Go(func() { errs[0] = peers[0].serve(listener) })
	for i, v := range voyages {
		all.Go(func() { errs[i+1] = peers[i+1].sail(ctx, listener.Addr().String(), v) })
	}
	all.Wait()
	return peers, errors.Join(errs...)
}

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	peers, err := session(ctx)
	cancel()
	if err != nil {
		log.Fatal(err)
	}
	for i, name := range []string{"server", "client 1", "client 2"} {
		o := peers[i].frame.Origin()
		fmt.Printf("%s: origin cell %v after %d shifts\n", name, o.Cell, peers[i].frame.Shifts())
		for _, boat := range peers[i].seen[ticks-1] {
			fmt.Printf("  a boat at %.9f, which is %.2f from its root\n", o.Lattice.Position(boat), o.Narrow(boat).M)
		}
	}
}
