package cloudfile

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
)

func TestXYZAsPeopleSaveIt(t *testing.T) {
	const plain = "612345.678 5432109.876 -12.5\n611999.999 5432000.001 408\n"
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+plain)))
	texts := []string{plain, "\ufeff" + plain, string(wide), strings.TrimSpace(plain), "2\n" + plain, "Survey of May\n# a b c\n\n" + plain + "\n\n", "X Y Z\n" + plain,
		"\"Easting (m)\";\"Northing (m)\";\"Elevation (m)\"\n" + strings.NewReplacer(" ", ";", ".", ",").Replace(plain)}
	for _, edit := range [][]string{{"\n", "\r\n"}, {"\n", "\r"}, {" ", "\t"}, {" ", "   ", "\n", " \n "}, {" ", ","}, {" ", ", "}, {" ", "|"}, {".", ","}, {" ", ";", "\n", ";\n"}} {
		texts = append(texts, strings.NewReplacer(edit...).Replace(plain))
	}
	points := twoPoints(false, false, false)
	for _, text := range texts {
		want(t, "a.xyz", text, "", points...)
	}
	want(t, "a.xyz", plain+"1 2\n", "1, the first at line 3: the row has 2 cells, not 3", points...)
	want(t, "a.xyz", plain+"nan nan nan\n", "no position are left out: 1, the first at line 3", points...)
	wantError(t, "a.xyz", "1 2\n3 4\n", "no line of it has x, y and z")
	wantError(t, "a.xyz", "1 2 3\na b c\nd e f\n", "line 2:")
	wantError(t, "a.xyz", plain+strings.Repeat("1 ", 1<<20), "line 3: a line may have at most 1 MiB")
}

func TestXYZFromASpreadsheet(t *testing.T) {
	points := twoPoints(false, false, false)
	rows := func(format string) string {
		return fmt.Sprintf(format+"\n", "612345.678", "5432109.876", "-12.5") + fmt.Sprintf(format+"\n", "611999.999", "5432000.001", "408")
	}
	for _, text := range []string{
		"label,x,y,z\n" + rows(`"gate, ""north""",%s,%s,%s`),
		"label,x,y,z\n" + rows(`12" pipe,%s,%s,%s`),
		"label\tx\ty\tz\n" + rows("north gate\t%s\t%s\t%s"),
		"x\tnote\ty\tz\n" + rows("%s\t\t%s\t%s"),
		"x\ty\tz\n" + rows("%s  %s  %s"),
		"X (m) Y (m) Z (m)\n" + rows("%s %s %s"),
		",x,y,z\n" + rows("7,%s,%s,%s"), // as pandas writes its index
		"id;x;y;z;i\n" + rows(";%s;%s;%s;"),
		rows(",%s,%s,%s,"),
		rows(`"%s", "%s", "%s"`),
	} {
		want(t, "a.csv", text, "", points...)
	}
	// An empty or bad first cell neither shifts the others nor passes for a title or a comment.
	for _, cell := range []string{"", "n/a", "#DIV/0!", "#N/A", "inf"} {
		want(t, "a.csv", "x,y,z,note\n"+cell+",1,2,3\n"+rows("%s,%s,%s,0"), fmt.Sprintf("1, the first at line 2: x is %q", cell), points...)
		want(t, "a.xyz", cell+",1,2\n"+rows("%s,%s,%s"), fmt.Sprintf("1, the first at line 1: x is %q", cell), points...)
	}
	want(t, "a.xyz", rows("%s %s %s")+"612345.6", "line 3: the row has 1 cells", points...)
	want(t, "a.xyz", rows("%s %s %s")+"612345", "line 3: the row has 1 cells", points...)
	want(t, "a.csv", "id,x,y,z\n"+rows("1,%s,%s,%s")+"Total,1224345.677,10864109.877,395.5\n", `line 4: the row that starts with "Total" is taken as a summary`, points...)
	want(t, "a.csv", "id,x,y,z\n"+rows("#1,%s,%s,%s"), `line 2: the row that starts with "#1" has every cell`, points...)
	want(t, "a.csv", "x,y,z,height\n"+rows("%s,%s,%s,1"), `the column "z" is used, and "height" is not`, points...)
	want(t, "a.csv", "x,y,z,i\n"+rows("%s,%s,%s,bright"), `"bright" is not a number`, points...)
	want(t, "a.csv", "1,2,3\nx,y,z\n"+rows("%s,%s,%s"), "line 1: a row of numbers stands above the header", points...)
	want(t, "a.csv", "x,y,z\n612345.678,5432109.876,-12.5\nz,y,x\n408,5432000.001,611999.999\n", "", points...)
	want(t, "a.xyz", `"612,345.678","5,432,109.876",-12.5`+"\n"+`"611,999.999","5,432,000.001",408`+"\n", "", points...)
	want(t, "a.xyz", "612 345,678\t5 432 109,876\t-12,5\n611 999,999\t5 432 000,001\t408\n", "", points...)
	want(t, "a.csv", "x;y;z\n1,125;2,250;3,375\n", "", Point{Position: mgl64.Vec3{1.125, 2.25, 3.375}})
	want(t, "a.csv", "x,y,z\n1.5,2.5,\"1,408\"\n", "is taken to group thousands", Point{Position: mgl64.Vec3{1.5, 2.5, 1408}})
	wantError(t, "a.csv", "x,y,z\n1,2,\"1,408\"\n", "may mark decimals or thousands")
}

func TestXYZLeavesOutTotalsWithNoLabel(t *testing.T) {
	at := func(x, y, z float64) Point { return Point{Position: mgl64.Vec3{x, y, z}} }
	const pegs = "500.25,20,4\n501.25,21,5\n502.25,22,6\n"
	for _, text := range []string{pegs + "1503.75,63,15\n", "x,y,z\n" + pegs + "1503.8,63,5\n"} {
		want(t, "a.xyz", text, "holds the sums of those above", at(500.25, 20, 4), at(501.25, 21, 5), at(502.25, 22, 6))
	}
	want(t, "a.xyz", "0 0 0\n2 1 0\n1 2 0\n3 3 0\n", "", at(0, 0, 0), at(2, 1, 0), at(1, 2, 0), at(3, 3, 0))
}

func TestXYZIsReadAsItsHeaderSays(t *testing.T) {
	const east, north = "8.5 47.5 400\n", "47.5 8.5 400\n"
	for text, said := range map[string]xyzUnits{
		"N E H\n" + north:                                        {},
		"# columns: y x z\n" + north:                             {},
		"X (North) Y (East) Z\n" + north:                         {},
		"lat lon height\n" + north:                               {degrees: true},
		"lon_e7 lat_e7 hMSL\n85000000 475000000 400\n":           {degrees: true, heights: heights.Sea},
		"Easting (m) Northing (m) Elevation (ft)\n" + east:       {horizontal: 1, vertical: 0.3048},
		"E_m N_km ellipsoidal_height\n8.5 0.0475 400\n":          {horizontal: 1, heights: heights.Ellipsoid},
		"x y z\nft ft ftUS\n" + east:                             {horizontal: 0.3048, vertical: 1200.0 / 3937},
		"x [mm] y [mm] z [US survey feet above ground]\n" + east: {horizontal: 0.001, vertical: 1200.0 / 3937, heights: heights.Ground},
	} {
		info := want(t, "a.xyz", text, "", Point{Position: mgl64.Vec3{8.5, 47.5, 400}})
		if got := (xyzUnits{info.HorizontalUnit, info.HeightUnit, info.Heights, info.Degrees}); got != said {
			t.Errorf("%q says %+v, want %+v", text, got, said)
		}
	}
	for text, says := range map[string]string{
		"Nord Ost Kote\n" + north:                 `line 1: the header "Nord Ost Kote" is not known`,
		"Nord;Ost;Kote\n\n47.5;8.5;400\n":         `line 1: the header "Nord;Ost;Kote" is not known`,
		"# N E depth\n" + north:                   "line 1: the header names no column of heights",
		"N E H\xf6he\n" + north:                   "not in UTF-8",
		"x y z(yd)\n" + east:                      `line 1: the unit of the column "z(yd)" is not known`,
		"lat lon_west h\n" + north:                "counts toward the west",
		"x y z\n" + east + "x y z(ft)\n" + east:   "line 3: the units or the datum change",
		"x\x00,\x00y\x00,\x00z\x00\n\x001\x00":    "UTF-16 with no byte-order mark",
		"1 " + north + "2 47 8 400\n3 46 7 400\n": "seems to number the rows",
		"8\x00 \x004\x00 \x001\x00\n\x00":         "UTF-16 with no byte-order mark",
	} {
		wantError(t, "a.xyz", text, says)
	}
}

func TestXYZColumns(t *testing.T) {
	rows := func(format string) string {
		return fmt.Sprintf("612345.678 5432109.876 -12.5 "+format+"\n", 0, 2) + fmt.Sprintf("611999.999 5432000.001 408 "+format+"\n", 1, 6)
	}
	want(t, "a.xyz", rows("4000%[1]d"), "read as x y z intensity", twoPoints(false, true, false)...)
	want(t, "a.xyz", rows("255 128 %[1]d"), "read as x y z red green blue", twoPoints(true, false, false)...)
	want(t, "a.xyz", rows("0 0.6 0.8000%[1]d"), "read as x y z - - -", twoPoints(false, false, false)...)
	want(t, "a.pts", rows("4000%[1]d 255 128 %[1]d"), "x y z intensity red green blue", twoPoints(true, true, false)...)
	want(t, "a.xyz", rows("0 -1 0 255 128 %[1]d"), "x y z - - - red green blue", twoPoints(true, false, false)...)
	want(t, "a.xyz", "//X Y Z Classification B G R Intensity\n"+rows("%[2]d %[1]d 128 255 4000%[1]d"), "", twoPoints(true, true, true)...)
	for text, is := range map[string]bool{"x,y,z\n1,2,3\n": true, "id;X;Y;Z\n": true, "lat,lon,x,y,z\n": false, "1,2,3\n": false, "A title\nx,y,z\n": true, "time,x,y,z\n": false, "X,Y,Z,GpsTime\n": true, "N,E,H\n": true, "x,y,z,time,intensity\n": true, "x,y\n1,2\n": false} {
		if (File{Data: strings.NewReader(text), Size: int64(len(text))}).NamesXYZ() != is {
			t.Errorf("%q is a table of points: %v", text, !is)
		}
	}
}

func FuzzXYZ(f *testing.F) {
	fuzz(f, "a.xyz", "2\n1 2 3 4 5 6 7\n1,5 2 3 4 5 6 7\r", "//x;y;z;r;g;b;i\n1;2;3\n1;2;nan;1;;3;4\n", "1, 2, 3, 0, 0, 1\n")
}

func BenchmarkXYZ(b *testing.B) {
	text := strings.Repeat("612345.678 5432109.876 412.5 255 128 17\n", 500_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := (File{Data: strings.NewReader(text), Size: int64(len(text))}).Scan(func([]Point, float64) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}
