package metadata

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/internal/tiletest"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
)

func text(row []stream.Property) string {
	var parts []string
	for _, p := range row {
		parts = append(parts, p.Name+"="+p.Value)
	}
	return strings.Join(parts, " ")
}

const plainBatch = `{"name":["a","b\"c"],"info":[null,{"x": [1, 2]}],"id":[0,9007199254740993],
	"height":{"byteOffset":0,"componentType":"FLOAT","type":"SCALAR"},"at":{"byteOffset":8,"componentType":"SHORT","type":"VEC2"},"extras":{}}`

// Two walls, the second with two parents, and a block that is its own parent.
const hierarchyBatch = `{"id":[7,8],"extensions":{"3DTILES_batch_table_hierarchy":{"instancesLength":5,
	"classes":[{"name":"Wall","instances":{"color":["red","blue"]}},{"name":"House","instances":{"street":["A","B"],"color":["x","y"]}},
		{"name":"Block","instances":{"district":["north"]}}],
	"classIds":{"byteOffset":0},"parentCounts":[1,2,0,0,1],"parentIds":[2,3,4,4]}}}`

func TestBatchTable(t *testing.T) {
	plain := Batch{JSON: []byte(plainBatch), Binary: slices.Concat(tiletest.Pack[float32](1, 0.1), tiletest.Pack[int16](1, 2, -3, 4))}
	tree := Batch{JSON: []byte(hierarchyBatch), Binary: tiletest.Pack[uint16](0, 0, 1, 1, 2)}
	for _, c := range []struct {
		batch   Batch
		feature int
		want    string
	}{
		{plain, 0, "name=a info=null id=0 height=1 at=[1, 2]"},
		{plain, 1, `name=b"c info={"x":[1,2]} id=9007199254740993 height=0.1 at=[-3, 4]`},
		{Batch{JSON: []byte(`{"a":[1]}`)}, 1, "a=(unreadable: it has no value for feature 1)"},
		{Batch{JSON: []byte(strings.Replace(hierarchyBatch, `"byteOffset":0`, `"componentType":"?"`, 1)), Binary: tree.Binary}, 0, "id=7"},
		{tree, 0, "id=7 class=Wall color=red street=A"},
		{tree, 1, "id=8 class=Wall color=blue street=B district=north"},
	} {
		if got := text(c.batch.Row(c.feature)); got != c.want {
			t.Errorf("feature %d:\n got %s\nwant %s", c.feature, got, c.want)
		}
	}
}

const schemaJSON = `{"enums":{"kind":{"valueType":"INT8","values":[{"name":"Oak","value":-1},{"name":"None","value":0}]}},
	"classes":{"tree":{"properties":{
	"name":{"type":"STRING"},
	"kind":{"type":"ENUM","enumType":"kind","noData":"None"},
	"old":{"type":"BOOLEAN"},
	"id":{"type":"SCALAR","componentType":"UINT64"},
	"height":{"type":"SCALAR","componentType":"UINT8","normalized":true,"offset":10,"scale":2,"semantic":"HEIGHT"},
	"depth":{"type":"SCALAR","componentType":"FLOAT32","noData":-9.90,"default":3},
	"pairs":{"type":"VEC2","componentType":"INT16","array":true,"count":2},
	"tags":{"type":"STRING","array":true},
	"absent":{"type":"STRING","default":"none"}}}}}`

const tableJSON = `{"class":"tree","count":2,"properties":{"name":{"values":0,"stringOffsets":1,"stringOffsetType":"UINT8"},"kind":{"values":2},
	"old":{"values":3},"id":{"values":4},"height":{"values":5,"offset":20,"scale":5},"depth":{"values":6},"pairs":{"values":7},
	"tags":{"values":0,"stringOffsets":1,"stringOffsetType":"UINT8","arrayOffsets":8}}}`

var tableViews = [][]byte{
	[]byte("élmash"), {0, 4, 7}, tiletest.Pack[int8](-1, 0), {0b10}, tiletest.Pack[uint64](1, 1<<64-1), {51, 255},
	tiletest.Pack[float32](0.3, -9.9), tiletest.Pack[int16](1, 2, 3, 4, 5, 6, 7, -8), tiletest.Pack[uint32](0, 0, 2),
}

func bind(schemaText, tableText []byte, views [][]byte) (*PropertyTable, error) {
	var schema *Schema
	var table PropertyTable
	return &table, errors.Join(decode.JSON(schemaText, &schema), decode.JSON(tableText, &table), table.Bind(schema, &Views{
		Read: func(view int) ([]byte, error) { return views[view%len(views)], nil },
	}))
}

func TestPropertyTable(t *testing.T) {
	table, err := bind([]byte(schemaJSON), []byte(tableJSON), tableViews)
	if err != nil {
		t.Fatal(err)
	}
	for feature, want := range []string{
		"name=élm kind=Oak old=false id=1 height=21 depth=0.3 pairs=[[1, 2], [3, 4]] tags=[] absent=none",
		"name=ash old=true id=18446744073709551615 height=25 depth=3 pairs=[[5, 6], [7, -8]] tags=[élm, ash] absent=none",
		"",
	} {
		if got := text(table.Row(feature)); got != want {
			t.Errorf("feature %d:\n got %s\nwant %s", feature, got, want)
		}
	}
	if got := table.Numbers("HEIGHT", 1, 1); !slices.Equal(got, []float64{25}) {
		t.Errorf("the semantic gave %v, want 25", got)
	}
}

func TestEntity(t *testing.T) {
	var schema Schema
	var entity Entity
	err := errors.Join(decode.JSON([]byte(schemaJSON), &schema),
		decode.JSON([]byte(`{"class":"tree","properties":{"height":255,"depth":-9.9,"old":true,"kind":"Oak"}}`), &entity))
	if got, want := text(entity.Row(&schema)), "height=12 old=true kind=Oak depth=3 absent=none"; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func FuzzBatchTable(f *testing.F) {
	f.Add([]byte(plainBatch), make([]byte, 16), 1)
	f.Add([]byte(hierarchyBatch), tiletest.Pack[uint16](0, 0, 1, 1, 2), 1)
	f.Fuzz(func(_ *testing.T, json, binary []byte, feature int) {
		(&Batch{JSON: json, Binary: binary}).Row(feature)
	})
}

func FuzzPropertyTable(f *testing.F) {
	for view := range tableViews {
		f.Add([]byte(schemaJSON), []byte(tableJSON), tableViews[view], uint8(view), uint32(1))
	}
	f.Fuzz(func(_ *testing.T, schema, tableText, data []byte, view uint8, feature uint32) {
		views := slices.Clone(tableViews)
		views[int(view)%len(views)] = data
		if table, err := bind(schema, tableText, views); err == nil {
			table.Row(int(feature))
			table.Numbers("HEIGHT", int(feature), 1)
		}
	})
}
