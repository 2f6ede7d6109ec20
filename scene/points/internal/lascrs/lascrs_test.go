//go:build cgo

package lascrs

import (
	"encoding/binary"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gdal"
)

// Whatever the records hold, a system that is said to place the file can be used. Package points tests where they put it.
func FuzzRecords(f *testing.F) {
	bytesOf := func(values any) []byte { data, _ := binary.Append(nil, binary.LittleEndian, values); return data }
	f.Add("", bytesOf([]uint16{1, 1, 0, 4, 3072, 0, 1, 26910, 3076, 0, 1, 9003, 4096, 0, 1, 5103, 4097, 34737, 9, 2}), []byte{}, []byte("a|NAVD\x00"))
	f.Add("", bytesOf([]uint16{1, 1, 0, 3, 2048, 0, 1, 4269, 3075, 0, 1, 1, 3080, 34736, 1, 0}), bytesOf([]float64{-123}), []byte{})
	f.Add(`COMPD_CS["a",GEOGCS["b",DATUM["c",SPHEROID["d",6378137,298]],PRIMEM["e",0],UNIT["f",0.01745]],VERT_CS["g",UNIT["ft",1]]]`, []byte{1}, []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, wkt string, keys, doubles, ascii []byte) {
		s := Records{WKT: wkt, Keys: keys, Doubles: doubles, ASCII: ascii}.Read(t.Context(), "a.las", mgl64.Vec3{10, 20, 30})
		if _, err := gdal.ParseCRS(s.Text); s.Placed != (err == nil) || s.Placed && s.Fault != nil {
			t.Errorf("%+v: %v", s, err)
		}
	})
}
