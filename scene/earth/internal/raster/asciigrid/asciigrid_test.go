package asciigrid

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/farplane/internal/must"
)

const header = "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 0.5\nNODATA_value -9\n"

func read(t *testing.T, text string) (*Grid, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.asc")
	must.OK(t, os.WriteFile(path, []byte(text), 0o666))
	g, err := Read(t.Context(), path, func(int, int) {})
	if err == nil {
		t.Cleanup(g.Close)
	}
	return g, err
}

func TestAGridReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = header + "1 2 -3\n4 -9 6.5\n"
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for _, text := range []string{
		clean, wide, "\uFEFF" + clean, strings.ToUpper(clean), strings.TrimSpace(clean), clean + "\n\n\x1a",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, " ", "\t"), strings.ReplaceAll(clean, ".", ","),
		header + "1 2 -3 4 -9 6.5", header + "1 2\n-3\n4 -9\n6.5\n", header + "1 2 -3 4\n-9 6.5\n", header + "1 2 −3\n4 -9.0 0.65e1\n",
		header + "1 2 -3\n4 nan 6.5\n", header + "1 2 -3\n4 * 6.5\n",
		"nrows 2\nncols 3\nxllcenter 10.25\nyllcenter 20.25\ndx 0.5\ndy 0.5\nnodata_value nan\n1 2 -3\n4 NaN 6.5\n",
	} {
		g, err := read(t, text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		values, err := g.Window(image.Rectangle{Max: g.Size}, g.Size)
		if got := fmt.Sprint(values, g.Transform, err); got != "[1 2 -3 4 NaN 6.5] [10 0.5 0 21 0 -0.5] <nil>" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestABadGridIsAnErrorWithItsLine(t *testing.T) {
	for _, c := range [][2]string{
		{header + "1 2 3\n4 abc 6\n", `line 8: "abc" is not a number`},
		{strings.ReplaceAll(header+"1 2 3\n4 abc 6\n", "\n", "\r\n"), `line 8: "abc"`},
		{header + "1,2,3\n4,5,6\n", `line 7: "1,2,3" is not a number`},
		{header + "1 2 3\n4 1,400 6\n", "line 8 has a comma in a number, and line 5 a point"},
		{header + "1 3\n4 5 6\n", "line 7 has 2 values, and ncols is 3"},
		{strings.Replace(header, "nrows 2", "nrows 3", 1) + "1 2 3\n4 5\n6 7 8 9\n", "line 8 has 2 values"},
		{header + "1 2 3\n4 5 6\n7 8 9\n", "ends at line 9 with 9 values, and its header says 3 by 2"},
		{header + "1 2 3\n", "ends at line 7 with 3 values"},
		{header, "with 0 values"},
		{"ncols 1000000\nnrows 1000000\nxllcorner 8\nyllcorner 47\ncellsize 0.000001\n1.5 2 3\n", "ends at line 6 with 3 values"},
		{strings.Replace(header, "cellsize 0.5\n", "", 1) + "1 2 3\n4 5 6\n", "has no cellsize"},
		{strings.Replace(header, "0.5", "", 1), "line 5: cellsize needs a number"},
		{strings.Replace(header, "0.5", "-1", 1), "its cells have no size"},
		{strings.Replace(header, "3", "2.5", 1), "whole numbers"},
		{header + "ncols 3\n", "line 7: ncols is given twice"},
		{header + strings.Repeat("1", 1<<17), "line 7 is not numbers"},
		{"465000.1 5248000.2 400.3\n", "name it .xyz"},
		{"", "it is empty"},
	} {
		if _, err := read(t, c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.200q gives %v, want %q", c[0], err, c[1])
		}
	}
}

func TestAGridTooLargeForMemoryIsReadBack(t *testing.T) {
	const columns, rows = 3000, inMemory/3000 + 100
	g := &Grid{Size: image.Pt(columns, rows), NoData: -1}
	defer g.Close()
	row := make([]float32, columns)
	for y := range rows {
		for x := range row {
			row[x] = float32(y*columns + x)
		}
		must.OK(t, g.cells.append(row))
	}
	values, err := g.Window(image.Rect(30, 0, 60, rows/3*3), image.Pt(10, rows/3))
	if must.OK(t, err); g.cells.file == nil {
		t.Error("it is all in memory")
	}
	for i, v := range values {
		if want := float32((i/10*3+1)*columns + 31 + i%10*3); v != want {
			t.Fatalf("value %d is %v, want %v", i, v, want)
		}
	}
}
