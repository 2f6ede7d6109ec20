package main

import (
	"slices"
	"testing"

	"example.com/farplane/origin"
)

func TestPeersAgreeToTheBit(t *testing.T) {
	peers, err := session(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	origins := map[origin.Cell]bool{}
	for i, p := range peers {
		origins[p.frame.Origin().Cell] = true
		if len(p.seen) != ticks || i > 0 && p.frame.Shifts() < 3 {
			t.Fatalf("peer %d saw %d ticks and made %d shifts", i, len(p.seen), p.frame.Shifts())
		}
		for tick, boats := range p.seen {
			if !slices.Equal(boats, peers[0].seen[tick]) {
				t.Fatalf("tick %d: peer %d has %v and the server has %v", tick, i, boats, peers[0].seen[tick])
			}
			positions := p.frame.Lattice().AppendPositions(nil, boats)
			for _, v := range voyages {
				if want := v.start.Add(v.step.Mul(float64(tick))); !slices.Contains(positions, want) {
					t.Fatalf("tick %d: peer %d has boats at %v, and none at %v", tick, i, positions, want)
				}
			}
		}
	}
	if len(origins) != len(peers) {
		t.Errorf("the peers ended with origin cells %v, want a different one for each", origins)
	}
}
