// Generate packs PROJ's EGM96 grid for package egm96, which describes the result.
//
//	go run ./internal/generate egm96_15.gtx grid.bin
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"os"
)

const (
	columns, rows = 1440, 721
	blockSide     = 8
	gtxHeader     = 40
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generate egm96_15.gtx GRID.bin")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(from, to string) error {
	gtx, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if len(gtx) != gtxHeader+4*columns*rows {
		return fmt.Errorf("%s is not the EGM96 grid of 15 minutes", from)
	}
	heights := make([]float32, columns*rows)
	if _, err := binary.Decode(gtx[gtxHeader:], binary.BigEndian, heights); err != nil {
		return err
	}
	grid := make([]byte, columns*rows)
	for south := 0; south < rows; south += blockSide {
		for west := 0; west < columns; west += blockSide {
			var cells []int
			low, high := math.Inf(1), math.Inf(-1)
			for i := range min(blockSide, rows-south) * blockSide {
				cell := (south+i/blockSide)*columns + west + i%blockSide
				cells, low, high = append(cells, cell), min(low, float64(heights[cell])), max(high, float64(heights[cell]))
			}
			low = math.Floor(low*100) / 100
			step := max(math.Ceil((high-low)*1000/255), 1)
			for _, cell := range cells {
				grid[cell] = byte(math.Round((float64(heights[cell]) - low) * 1000 / step))
			}
			grid = append(binary.LittleEndian.AppendUint16(grid, uint16(int16(math.Round(low*100)))), byte(step))
		}
	}
	return os.WriteFile(to, grid, 0o666)
}
