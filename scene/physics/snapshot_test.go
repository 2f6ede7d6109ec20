package physics_test

import (
	"encoding/json"
	"testing"

	"example.com/farplane/scene/physics"
)

func TestSnapshotKeysAreThoseOfReleasedSaves(t *testing.T) {
	const state = `{"Zone":1,"Time":2,"Position":[1,2,3],"Rotation":{"W":1,"V":[0,0,0]},"Velocity":[4,5,6],"Spin":[7,8,9]}`
	const released = `{"Tick":240,"LastID":3,"Bodies":[{"ID":2,` +
		`"Body":{"Radius":1,"Mass":2,"Friction":3,"Rolling":4,"Bounce":0.5,"Cube":true,"Height":6,"Step":7},` +
		`"State":` + state + `,"Next":[` + state + `],"Walk":[1,0,2],"Grounded":true,` +
		`"Contacts":[{"With":-1,"Load":2,"Sliding":[3,4,5],"Twist":[6,7,8]}]}],` +
		`"Orders":[{"Body":2,"Zone":1,"Time":3,"Walk":[4,5,6],"Jump":7}]}`
	var snap physics.Snapshot
	if err := json.Unmarshal([]byte(released), &snap); err != nil {
		t.Fatal(err)
	}
	if got := string(must(json.Marshal(snap))); got != released {
		t.Errorf("got  %s\nwant %s", got, released)
	}
}
