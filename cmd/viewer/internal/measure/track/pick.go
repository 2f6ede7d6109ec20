package track

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	cellSide = 8
	// SmallSide is the side of most patches, in pixels.
	SmallSide = 3 * cellSide
	// A patch needs this much detail in its worst direction, and this share of what it has in its best.
	leastDetail, leastRoundness = 200, 0.15
	// mostPatches is about how many small patches fill a large picture.
	mostPatches = 900
	// Patches of the next size are picked only while there are fewer than this: they serve large, plain shapes.
	enoughPatches = 40
)

// patchCells are the sizes of patches, in cells a side.
func patchCells() []int { return []int{SmallSide / cellSide, 11, 33} }

// detail is a summed-area table of the structure tensors of a picture's cells.
type detail struct {
	columns, rows int
	sums          []tensor
}

func newDetail(p plane) detail {
	d := detail{columns: p.w / cellSide, rows: p.h / cellSide}
	d.sums = make([]tensor, (d.columns+1)*(d.rows+1))
	for row := range d.rows {
		var across tensor
		for column := range d.columns {
			var xx, xy, yy float32
			cell := image.Rect(0, 0, cellSide, cellSide).Add(image.Pt(column, row).Mul(cellSide)).Intersect(p.inner())
			for y := cell.Min.Y; y < cell.Max.Y; y += 2 {
				for x := cell.Min.X; x < cell.Max.X; x += 2 {
					gx, gy := p.gradient(y*p.w + x)
					xx, xy, yy = xx+gx*gx, xy+gx*gy, yy+gy*gy
				}
			}
			across = across.plus(tensor{float64(xx), float64(xy), float64(yy)}, 4)
			d.sums[(row+1)*(d.columns+1)+column+1] = d.sums[row*(d.columns+1)+column+1].plus(across, 1)
		}
	}
	return d
}

func (d detail) of(column, row, cells int) tensor {
	at := func(column, row int) tensor { return d.sums[row*(d.columns+1)+column] }
	return at(column+cells, row+cells).plus(at(column, row+cells), -1).plus(at(column+cells, row), -1).plus(at(column, row), 1)
}

// pick adds patches where the picture has detail and none yet, best first, and drops those that have crowded together.
func (t *Tracker) pick(p *Picture) {
	d, count := newDetail(p.levels[0]), 0
	for _, cells := range patchCells() {
		if count >= enoughPatches {
			break
		}
		apart := max(cells, int(math.Round(math.Sqrt(float64(d.columns*d.rows)/mostPatches))))
		taken, crowded := newCellSet(d), newCellSet(d)
		t.patches = slices.DeleteFunc(t.patches, func(patch Patch) bool {
			cell := nearest(patch.At).Div(cellSide)
			if patch.Side != cells*cellSide {
				return false
			} else if crowded.has(cell) {
				return true
			}
			taken.add(cell, apart-1)
			crowded.add(cell, apart/3)
			count++
			return false
		})
		for _, cell := range d.candidates(cells) {
			if !taken.has(cell) {
				taken.add(cell, apart-1)
				t.lastID++
				at := mgl64.Vec2{float64(cell.X) + 0.5, float64(cell.Y) + 0.5}.Mul(cellSide)
				t.patches, count = append(t.patches, Patch{ID: t.lastID, At: at, Side: cells * cellSide}), count+1
			}
		}
	}
}

// candidates returns the middle cells of the patches that could be tracked, best first.
func (d detail) candidates(cells int) []image.Point {
	type candidate struct {
		middle image.Point
		score  float64
	}
	var found []candidate
	for row := 1; row+cells < d.rows; row++ {
		for column := 1; column+cells < d.columns; column++ {
			if least, most := d.of(column, row, cells).eigenvalues(); least > leastDetail && least > leastRoundness*most {
				// An edge that only grazes a patch slides in and out of it, so some of the detail must be at the middle.
				if middle, strongest := d.of(column+1, row+1, cells-2).eigenvalues(); strongest > most/30 {
					found = append(found, candidate{image.Pt(column+cells/2, row+cells/2), least + middle})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	middles := make([]image.Point, len(found))
	for i, c := range found {
		middles[i] = c.middle
	}
	return middles
}

type cellSet struct{ *image.Alpha }

func newCellSet(d detail) cellSet {
	return cellSet{image.NewAlpha(image.Rect(0, 0, d.columns, d.rows))}
}

func (s cellSet) has(cell image.Point) bool { return s.AlphaAt(cell.X, cell.Y).A != 0 }

func (s cellSet) add(middle image.Point, radius int) {
	square := image.Rect(0, 0, 1, 1).Add(middle).Inset(-radius).Intersect(s.Rect)
	for y := square.Min.Y; y < square.Max.Y; y++ {
		for x := square.Min.X; x < square.Max.X; x++ {
			s.Pix[s.PixOffset(x, y)] = 1
		}
	}
}
