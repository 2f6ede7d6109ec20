package assets

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// csvWalks hold the same two points, and each gives the warning beside it.
func csvWalks() [][2]string {
	return [][2]string{
		{"lat,lon,height\n47.5,-8.25,1524\n-47.51,8.26,381\n"},
		{"ALT\tName\tLNG\tLatitude\n1524\t\t-8.25\t47.5\n381\t#2\t8.26\t-47.51"},
		{"sep=;\nMy lat lon log, \"May\n\n;;\nLat;Long;Ele;\n47,5;-8,25;1.524,0;\n;;\n\n-47,51;8,26;381;\n"},
		{"lat,lon,alt\n\"47,5\",\"-8,25\",\"1 524\"\n\"-47,51\",\"8,26\",\"381,000\"\n"},
		{" lat , lon , ele \n 47.5 , −8.25 , \"1,524.0\"\n# a, b, c\n-4.751e1, +8.26, 381 m\n"},
		{"# lat   lon   h\n47.5  -8.25  1524\n  -47.51 8.26   381\n"},
		{"GPS Latitude (°)|gpsLongitude [deg]|Altitude (ft)\n47.5|-8.25|5000\n-47.51|8.26|1250\n"},
		{"position_lat,lon_deg,elevation_km\n47.5,-8.25,1.524\n-47.51,8.26,1250ft\n"},
		{"lat,lon,z\n47°30'00\"N,W 8 15,1524\n-47°30.6',8.26E,381\n"},
		{"Latitude,N/S,Longitude,E/W,Height\n47.5,N,8.25,W,1524\n47.51,S,8.26,E,381\n"},
		{"note,lat,lon,alt\n\"two\nlines, \"\"quoted\"\"\",47.5,-8.25,1524\n5\" nail,-47.51,8.26,381\n"},
		{"Lat (°S),lon_west,hMSL\n47.5N,8.25,1524\n47.51,8.26E,381\n"},
		{"Lat (-S),Longitude (E/W),geoaltitude\n47.5,-8.25,1524\n-47.51,8.26,381\n"},
		{"OSD.latitude,OSD.longitude,HOME.latitude,OSD.altitude [ft]\n47.5,-8.25,1,5000\n-47.51,8.26,1,1250\n"},
		{"time,lat,lon,alt\nUTC,degrees_north,degrees_west,ft\n,47.5,8.25,5000\n,-47.51,8.26E,1250\n"},
		{"lat,lon,alt (ft)\n(deg),°,\n47.5,-8.25,5000\n-47.51,8.26,1250\n"},
		{"5\" title\n\"Latitude\n(deg)\",\"Longitude\n(deg)\",\"Alt\n(ft)\"\r\n47.5,-8.25,5000\r\n-47.51,8.26,1250\r\n"},
		{"lat,lon,\"Alt\n(ft)\"\n47.5,-8.25,5000\n-47.51,8.26,1250\n"},
		{"lat,Lon (W),alt\n47.5,-8.25,1524\n-47.51,8.26E,381\n", `line 2: the minus sign of "-8.25" is taken to repeat`},
		{"lat;lon;alt\n47,5;-8,25;1.524\n-47,51;8,26;381\n", `line 2: height "1.524" is read as "1524"`},
		{"lat,lon,alt,elevation\n47.5,-8.25,1524,0\n-47.51,8.26,381,0\n", `the column "alt" is used, and "elevation" is not`},
		{"lat,lon,alt\n47.5,-8.25,1524\nNA,NA,7\n-47.51,8.26,381\nEnd of log\n", "line 3: 2 records with no position are left out"},
		{"Position,alt\n\"47.5, -8.25\",1524\n-47.51 8.26,381\n", `line 2: "47.5, -8.25" is read as latitude, then longitude`},
		{"Location;Lat/Lon;alt\nBern West;47,5 -8,25;1524\nx;(-47.51,8.26);381\n"},
		{"lonlat,alt\n\"[-8.25,47.5]\",1524\n47.51S 8.26E,381\n"},
		{"WKT,alt\nPOINT (-8.25 47.5),1524\nPoint(8.26 -47.51),381\n"},
		{"id,lat_e7,lon_e7,alt\n1,475000000,-82500000,1524\n2,-475100000,82600000,381\n"},
		{"time lat lon h\n2024-05-03 14:30:00Z 47.5 -8.25 1524  \n2024-05-03T14:31:00Z -47.51 8.26 381\n"},
		{"Lat,Lon,Alt\nLatitude,Longitude,Altitude (ft)\n47.5,-8.25,5000\n-47.51,8.26,1250\n"},
		{"lat,lon,alt\n47.5,-8.25,1524\nAltitude (ft),Longitude,Latitude\n1250,8.26,-47.51\n", "line 3: the header is repeated"},
		{"name,lat,lon,alt\n#1,47.5,-8.25,1524\n#2,-47.51,8.26,381\nTotal,-0.01,0.01,1905\n", "line 4: the row that starts with \"Total\" is taken as a summary"},
		{"lat,lon,alt\n47.5,-8.25,1524\nlat,lon,alt\n-47.51,8.26,381\n", "line 3: the header is repeated"},
		{"lat,lon,alt\n47.5,-8.25,1524.00\n-47.51,8.26,381", "line 3: the file ends in \"381\""},
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for _, c := range csvWalks() {
		t.Run(c[0], func(t *testing.T) { wantWalk(t, mustParseTrack(t, "a.csv", c[0]), c[1]) })
	}
}

func TestCSVSegmentsAndSplitTimes(t *testing.T) {
	track := mustParseTrack(t, "a.csv", "segment,lat,lon,date,time\na,1,1,2024-05-03,9:30:00\na,1,2\nb,1,3,,\n")
	if len(track.Segments) != 2 || len(track.Segments[0]) != 2 || !track.Segments[0][0].Time.Equal(time.Date(2024, 5, 3, 9, 30, 0, 0, time.UTC)) {
		t.Errorf("got %v", track.Segments)
	}
	wantTrackWarning(t, track, "names no zone")
}

func TestABadRowIsLeftOut(t *testing.T) {
	const bad, none = "line 3: 1 bad record is left out: ", "line 3: 1 record with no position is left out"
	for row, want := range map[string]string{
		"NaN,NaN,NaN": none, "91,181,0": none, "-999,-999,-999": none, ",,12": none,
		"95,8,1":          bad + "latitude 95 is out of range; use degrees from -90 to 90, and check that latitude and longitude are not swapped",
		"3,,1":            bad + `longitude "" is not a number`,
		"47.":             bad + "the row ends before its coordinates do",
		"47,5,8,25,1":     bad + "the row has 5 cells",
		"1,2,\"3":         bad + "a quoted cell is not closed",
		"1,\"2\"x,3":      bad + `longitude "\"2\"x"`,
		"47.5,8\x00\x002": bad + "longitude",
	} {
		t.Run(row, func(t *testing.T) {
			wantWalk(t, mustParseTrack(t, "a.csv", "lat,lon,h\n47.5,-8.25,1524\n"+row+"\n-47.51,8.26,381\n"), want)
		})
	}
	const two = "lat,lon,h\n47.5,-8.25,1524\n-47.51,8.26,381\n"
	wantWalk(t, mustParseTrack(t, "a.csv", two+"1,2"), "line 4: 1 bad record is left out: the file is cut off")
	wantWalk(t, mustParseTrack(t, "a.csv", two+"\n1,2,\"3\nNA,NA\n"), "line 6: 1 record with no position")
	if cut := mustParseTrack(t, "a.csv", "lat,lon\n1.10,2.10\n1.20,2.20\n1.30,2.30\n1.40,2."); cut.Points() != 3 {
		t.Errorf("a number that is cut off is kept: %v", cut.Segments)
	}
}

func TestNullIslandIsKeptOnlyOnTheWay(t *testing.T) {
	for rows, want := range map[string]int{
		"0,0 0,0 47.5,8.25":                         1,
		"0,0 47.5,8.25 47.6,8.25":                   2,
		"47.5,8.25 0,0 47.6,8.25 0,0":               2,
		"0.3,0.3 0.3001,0.3 0,0 0.3002,0.3":         3, // a ship in the Gulf of Guinea loses its fix
		"0,-0.5 0,0 0,0.5":                          3,
		"0,0 0,0 0.0001,0 0.0002,0":                 4,
		"0,0 10,10 20,20":                           3,
		"0,-0.02 0,-0.01 0,0 0,0 0,0 0,0.01 0,0.02": 7,
	} {
		track := mustParseTrack(t, "a.csv", "lat,lon\n"+strings.ReplaceAll(rows, " ", "\n")+"\n")
		dropped := len(strings.Fields(rows)) > want
		if track.Points() != want || strings.Contains(strings.Join(track.Warnings, ""), "left out") != dropped {
			t.Errorf("%s: %d points and %q, want %d", rows, track.Points(), track.Warnings, want)
		}
	}
}

func TestMissingHeightsComeFromNeighbours(t *testing.T) {
	for rows, want := range map[string]string{
		"0,1,, 0,2,100, 0,2.001,NaN, 0,2.004,140, 0,3,-9999,":    "[100 100 110 140 140]",
		"0,1,100,1700000000 0,2,?,1700000003 0,3,140,1700000004": "[100 130 140]",
		"0,1,100, 0,1,, 0,1,200,":                                "[100 100 200]",
		"0,1,,,a 0,2,7,,b 0,3,9,,b 0,4,,,c":                      "[7 7 9 9]",
	} {
		track := mustParseTrack(t, "a.csv", "lat,lon,h,time,seg\n"+strings.ReplaceAll(rows, " ", "\n")+"\n")
		var got []float64
		for _, f := range slices.Concat(track.Segments...) {
			got = append(got, math.Round(f.Height*1e3)/1e3)
		}
		if wantTrackWarning(t, track, "takes it from its neighbours"); fmt.Sprint(got) != want {
			t.Errorf("%s: heights are %v, want %s", rows, got, want)
		}
	}
}

func TestEachCraftHasItsOwnLine(t *testing.T) {
	for _, c := range []struct{ header, ids, want, warning string }{
		{"MMSI", "a b A b c", "[a b c] [[1 3] [2 4] [5]]", ""},
		{"icao24", "a b c", "[a b c] [[1] [2] [3]]", ""},
		{"Call sign", "a - a", "[a] [[1 2 3]]", ""},
		{"device", "a b - a", "[a b] [[1 4] [2]]", "line 4: 1 bad record is left out: the row does not say which craft"},
		{"id", "7 9 7 9", "[7 9] [[1 3] [2 4]]", `the column "id" is taken to tell craft apart`},
		{"id", "1 1 2 2 3 3 4 4 5 5", "[1 2 3 4 5] [[1 2] [3 4] [5 6] [7 8] [9 10]]", `the column "id"`},
		{"id", "1 2 3", "[] [[1 2 3]]", ""},
		{"id", "1 2 3 4 5 1 2 3 4", "[] [[1 2 3 4 5 6 7 8 9]]", ""},
		{"id,callsign", "1,a 2,b 3,a", "[a b] [[1 3] [2]]", ""},
		{"mmsi,seg", "a,1 b,7 a,1 b,8", "[a b b] [[1 3] [2] [4]]", ""},
		{"mmsi,time", "a,1700000009 b,1700000001 a,1700000002", "[a b] [[3 1] [2]]", `the rows of "a" are out of order, and are sorted`},
	} {
		text := "lat,lon,h," + c.header + "\n"
		for i, id := range strings.Fields(c.ids) {
			text += fmt.Sprintf("%d,5,0,%s\n", i+1, id)
		}
		track := mustParseTrack(t, "a.csv", text)
		lats := make([][]float64, len(track.Segments))
		for i, segment := range track.Segments {
			for _, f := range segment {
				lats[i] = append(lats[i], f.Lat)
			}
		}
		if wantTrackWarning(t, track, c.warning); fmt.Sprint(track.Craft, lats) != c.want {
			t.Errorf("%s %s: got %v %v, want %s", c.header, c.ids, track.Craft, lats, c.want)
		}
	}
}

func TestTheTimeColumnThatGivesDatesIsUsed(t *testing.T) {
	for _, c := range [][2]string{
		{"time,utc", "12.5,2024-05-03T14:30:00Z"},
		{"Time (s),timestamp", "0,1714746600"},
		{"time (us),datetime", "1500000000,2024-05-03T14:30:00Z"},
		{"datetime(local),datetime(utc)", "2024-05-03 16:30:00,2024-05-03 14:30:00"},
		{"time,date", "0.5,2024-05-03T14:30:00Z"},
		{"Local date,Local time,UTC date,UTC time", "2024-05-04,02:30:00,2024-05-03,14:30:00"},
	} {
		track := mustParseTrack(t, "a.csv", "lat,lon,h,"+c[0]+"\n1,2,3,"+c[1]+"\n")
		if first, last := track.Times(); first != last || !first.Equal(time.Date(2024, 5, 3, 14, 30, 0, 0, time.UTC)) {
			t.Errorf("%s: from %v to %v", c[0], first, last)
		}
		wantTrackWarning(t, track, "")
	}
	wantTrackWarning(t, mustParseTrack(t, "a.csv", "lat,lon,h,time,epoch\n1,2,3,4,5\n"), `the time "4" cannot be read`)
}

func TestCSVErrors(t *testing.T) {
	wantTrackErrors(t, "a.csv", map[string]string{
		"title\n\nlat,lon\n1,2\n91,2\n92,2\n": "5: latitude 91 is out of range; use degrees from -90 to 90, and check that latitude and longitude are not swapped (2 of 3 records are bad)",
		"lat,lon\n1,361\n":                    "2: longitude 361 is out of range",
		"lat,lon\nNaN,NaN\n":                  "2: no record has a position",
		"lat,lon\n-47.5S,8\n":                 `2: latitude "-47.5S"`,
		"lat,lon\n47.5E,8N\n":                 `2: latitude "47.5E"`,
		"lat,lon\n47°61',8\n":                 `2: latitude "47°61'"`,
		"lat,lon\n#DIV/0!,8\n":                `2: latitude "#DIV/0!"`,
		"GPS lat lon h\n1 2 3\n":              "2: the row has fewer cells",
		"lat,lon\n0x1p2,8\n":                  `2: latitude "0x1p2"`,
		"lat,lon,h\n1,2,3 yd\n":               `2: height "3 yd" is not a number`,
		"lat,lon,h\n1,2,-7e6\n":               "2: height -7e+06 is past the centre",
		"lat;lon;h\n1;2;1,234\n":              `2: height "1,234" is ambiguous`,
		"lat,lon\n47,5,8,25\n":                "2: the row has 4 cells and the header names 2",
		"\n47.5,8.25\n":                       "2: no row names a latitude and a longitude",
		"x,y\n47.5,8.25\n":                    "1: no row names a latitude and a longitude",
		"lat,lon,Latitude\n1,2,3\n":           `1: the columns "lat" and "Latitude" name the same`,
		"lat (rad),lon (rad)\n1,2\n":          `1: the unit of the column "lat (rad)"`,
		"lat,lon,h\ndeg,deg,yd\n1,2,3\n":      `2: the unit of the column "h (yd)"`,
		"\"a\nb\",lat,lon\n,91,2\n":           "3: latitude 91",
		"lat,lon\n":                           "1: no points follow",

		"lat,lon\n" + strings.Repeat(",", 1<<21): "2: a line may have at most 1 MiB",
	})
}

func FuzzCSV(f *testing.F) {
	for _, c := range csvWalks() {
		f.Add([]byte(c[0]))
	}
	f.Add([]byte("seg;lat;lon;date;time\n1;1;2;03/05/2024;14:30\n2;1;2;;1714746600\n"))
	for _, path := range sampleLogs(f) {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	fuzzTrack(f, "a.csv")
}
