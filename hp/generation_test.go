package hp

import (
	"math"
	"testing"
)

func TestWornOutIndexIsRetired(t *testing.T) {
	var tree Tree
	first, _ := tree.Add(Transform{}, Pose{})
	tree.node(first.index).generation = math.MaxUint32 // as after 2^31 reuses
	if err := tree.At(first.index).Remove(); err != nil {
		t.Fatal(err)
	}
	if next, err := tree.Add(Transform{}, Pose{}); err != nil || first.Alive() || !next.Alive() {
		t.Errorf("the first handle is alive: %v; the new one: %v, %v", first.Alive(), next.Alive(), err)
	}
}
