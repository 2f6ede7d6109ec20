// Package egm96 gives the height of sea level above the WGS84 ellipsoid, from the EGM96 geoid.
// The model is embedded, in 1.1 MB. It is the work of NASA and the US National Geospatial-Intelligence
// Agency, and is in the public domain.
package egm96

import (
	_ "embed"
	"math"
)

//go:generate go run ./internal/generate /usr/share/proj/egm96_15.gtx grid.bin

// grid has a byte for each quarter of a degree, in rows from the South Pole that start at 180° west.
// Then, for each block of 8 by 8, come the height of 0 in centimetres (int16, little-endian) and that of a step in millimetres.
//
//go:embed grid.bin
var grid string

const (
	perDegree     = 4
	columns, rows = 360 * perDegree, 180*perDegree + 1
	blockSide     = 8
)

// Height returns how far sea level is above the ellipsoid, in metres: from -107 to 86. It is
// within 0.1 m of PROJ's. Latitude and longitude are in degrees. It is NaN if they are no place.
func Height(lat, lon float64) float64 {
	if !(math.Abs(lat) <= 90 && math.Abs(lon) <= math.MaxFloat64) {
		return math.NaN()
	}
	x, y := (math.Remainder(lon, 360)+180)*perDegree, (lat+90)*perDegree
	column, row := int(x), min(int(y), rows-2)
	east, north := x-float64(column), y-float64(row)
	along := func(row int) float64 { return sample(column, row)*(1-east) + sample(column+1, row)*east }
	return along(row)*(1-north) + along(row+1)*north
}

func sample(column, row int) float64 {
	column %= columns
	block := grid[columns*rows+3*(row/blockSide*(columns/blockSide)+column/blockSide):]
	centimetres := int(int16(block[0]) | int16(block[1])<<8)
	return float64(10*centimetres+int(block[2])*int(grid[row*columns+column])) / 1000
}
