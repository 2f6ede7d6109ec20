package savefile

import (
	"image/color"
	"strings"
	"testing"
)

// Renaming a field must not change the format.
func TestAFieldWithNoKeyIsRefused(t *testing.T) {
	type (
		keyed struct {
			Color  color.NRGBA `json:"color"`
			Unused int         `json:"-"`
		}
		unkeyed struct{ Speed float64 }
		holder  struct {
			Items []*unkeyed `json:"items"`
		}
	)
	if data, err := Marshal(keyed{Color: color.NRGBA{R: 1}, Unused: 2}); err != nil || string(data) != `{"color":{"R":1,"G":0,"B":0,"A":0}}` {
		t.Errorf("%s, %v", data, err)
	}
	_, marshalErr := Marshal(holder{})
	var record, value Records
	record.Begin()
	record.Put("holder", holder{})
	value.Begin()
	(&Encoder{Records: &value}).Encode(holder{[]*unkeyed{{1}}})
	for i, err := range []error{marshalErr, record.err, value.err} {
		if err == nil || !strings.Contains(err.Error(), "Speed") {
			t.Errorf("way %d: %v", i, err)
		}
	}
}
