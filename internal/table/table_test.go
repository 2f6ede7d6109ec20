package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/farplane/internal/textfile"
)

// open starts a table whose header has a column named x.
func open(t *testing.T, in io.Reader) *Reader {
	t.Helper()
	r := NewReader(in, new(textfile.Notes))
	h := r.Find(func(h *Header) bool { return Find(h.Columns, "x") >= 0 })
	if h == nil {
		t.Fatal("no header")
	}
	r.Start(h, 0, 1)
	return r
}

func TestRowsAgreeWithPackageCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "1.5", `"`, ",", ";", "\t", "|", " ", "\n", "é"}
	for range 300 {
		want := [][]string{{"x", "y", "z"}}
		for range 1 + random.IntN(4) {
			row := []string{"", "k", ""}
			for _, i := range []int{0, 2} {
				for range random.IntN(5) {
					row[i] += pieces[random.IntN(len(pieces))]
				}
				row[i] = strings.TrimSpace(row[i])
			}
			want = append(want, row)
		}
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rune(",;\t|"[random.IntN(4)])
		if err := w.WriteAll(want); err != nil {
			t.Fatal(err)
		}
		oracle := csv.NewReader(strings.NewReader(text.String()))
		oracle.Comma = w.Comma
		_, _ = oracle.Read()
		r := open(t, strings.NewReader(text.String()))
		for _, row := range want[1:] {
			_, _ = oracle.Read()
			if line, _ := oracle.FieldPos(0); !r.Next() || !slices.Equal(r.Cells, row) || r.Line != line || r.Check() != nil {
				t.Fatalf("%q: line %d is %q, want line %d, %q", &text, r.Line, r.Cells, line, row)
			}
		}
		if r.Next() {
			t.Fatalf("%q has the extra row %q", &text, r.Cells)
		}
	}
}

// Over these shifts, each byte of a row comes to lie at the end of the first chunk.
func TestRowsAndLinesSurviveTheEndOfAChunk(t *testing.T) {
	for _, newline := range []string{"\r\n", "\r"} {
		row, filler := `1,"a`+newline+`b"`+newline, "2,"+strings.Repeat("c", 1000)+newline
		for shift := range len(row) + 1 {
			head := "x,y" + newline + strings.Repeat(filler, chunk/len(filler)-1)
			head += "2," + strings.Repeat("c", chunk-len(head)-len("2,"+newline)-shift) + newline
			r := open(t, strings.NewReader(head+row+"3,d"))
			for more := true; more; {
				more = r.Next() && r.Cells[0] == "2"
			}
			line := strings.Count(head, newline) + 1
			if strings.ReplaceAll(r.Cell(1), "\r", "") != "a\nb" || r.Line != line || !r.Next() || r.Line != line+2 || r.Cell(1) != "d" {
				t.Fatalf("%q shifted by %d: line %d is %.20q", newline, shift, r.Line, r.Cells)
			}
		}
	}
}

// endless repeats a row.
type endless struct {
	row string
	at  int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.row[e.at:])
	e.at = (e.at + n) % len(e.row)
	return n, nil
}

func TestALargeTableIsReadInBoundedMemory(t *testing.T) {
	const size = 64 << 20
	row := "1," + strings.Repeat("2", 1021) + "\n"
	r := open(t, io.MultiReader(strings.NewReader("x,y\n"), io.LimitReader(&endless{row: row}, size)))
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	rows := 0
	for r.Next() && r.Check() == nil {
		rows++
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	if rows != size/len(row) || r.Offset() != size+4 || after.HeapAlloc > before.HeapAlloc+8<<20 || after.Mallocs-before.Mallocs > 1000 {
		t.Errorf("%d rows to byte %d took %d allocations, and hold %d bytes", rows, r.Offset(), after.Mallocs-before.Mallocs, after.HeapAlloc)
	}
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	broken := errors.New("broken")
	r := open(t, io.MultiReader(strings.NewReader("x,y\n1,2\n"), iotest.ErrReader(broken)))
	if r.Next() || !errors.Is(r.Err(), broken) {
		t.Errorf("got %v", r.Err())
	}
}

func TestAnUnclosedQuoteCostsOnlyItsLine(t *testing.T) {
	for _, rest := range []string{"", "5,\"e\"\n", strings.Repeat("5,e\n", mostQuotedLines) + "5,e\"\n"} {
		r := open(t, strings.NewReader("x,y\n1,\"a\n3,b\n"+rest))
		if !r.Next() || r.Check() == nil || !r.Next() || r.Line != 3 || r.Cell(1) != "b" {
			t.Errorf("before %.20q: line %d is %q", rest, r.Line, r.Cells)
		}
	}
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]string{ // with no mark known, with a point, and with a comma; "?" is doubtful
		"1.5": "1.5 1.5 1.5", "−1,5": "-1.5 -1.5 -1.5", "0,125": "0.125 0.125 0.125", "1234,567": "1234.567 1234.567 1234.567",
		"1,234": "bad 1234? 1.234", "1.234": "1.234 1.234 1234?", "NaN": "NaN NaN NaN",
		"1,234.5": "1234.5 1234.5 1234.5", "1.234,5": "1234.5 1234.5 1234.5", "1 234,5": "1234.5 1234.5 1234.5", "1'234": "1234 1234 1234",
		"12,345,678": "1.2345678e+07 1.2345678e+07 1.2345678e+07",
		"1,23.4":     "bad bad bad", "": "bad bad bad", "inf": "bad bad bad", "0x1p2": "bad bad bad", "1,": "bad bad bad",
	} {
		var got []string
		for _, mark := range []byte{0, '.', ','} {
			switch v, doubtful, err := Number(text, mark); {
			case err != nil:
				got = append(got, "bad")
			case doubtful:
				got = append(got, fmt.Sprint(v, "?"))
			default:
				got = append(got, fmt.Sprint(v))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestEachColumnHasTheDecimalMarkThatItShows(t *testing.T) {
	for rows, want := range map[string]string{
		"1,234;5\n0,5;6": ",,", "1,234;5\n1,234,567;6": "..", "1.5;1,234\n2;0,5": ".,", "1,234;5,678": ",,", "1,234;5": "\x00\x00", "1.234;5.678": "\x00\x00",
	} {
		r := open(t, strings.NewReader("x;y\n"+rows))
		if got := string([]byte{r.DecimalMark(0), r.DecimalMark(1)}); got != want {
			t.Errorf("%q has the marks %q, want %q", rows, got, want)
		}
	}
}

func TestUnitsOfLength(t *testing.T) {
	for name, want := range map[string]float64{
		"z": 0, "Height (m)": 1, "height in ft": 0.3048, "alt [in]": 0.0254, "Z_usft": 1200.0 / 3937, "h (ft US)": 1200.0 / 3937,
		"Easting (UTM 32N)": 0, "z (m above sea level)": 1, "z (yd)": -1, "z (100 ft)": -1, "z (m below ground)": -1, "z (\xb5m)": -1, "z (ms)": -1,
	} {
		got, err := ParseColumn(name).LengthUnit()
		if err != nil {
			got = -1
		}
		if !(got-want < 1e-15 && want-got < 1e-15) {
			t.Errorf("%q: got %v, %v; want %v", name, got, err, want)
		}
	}
}
