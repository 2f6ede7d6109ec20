package assets

import (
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
		{"lat,lon,alt\n47.5,-8.25,1524\nNA,NA,7\n-47.51,8.26,381\nEnd of log\n", "line 3: the row that starts with \"NA\" has no position and is left out (and 1 more"},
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
	wantTrackWarning(t, track, "the track has no heights")
}

func TestPointsWithNoFixGetAWarning(t *testing.T) {
	wantTrackWarning(t, mustParseTrack(t, "a.csv", "lat,lon,h\n0,0,0\n0,0,0\n47.5,8.25,400\n"), "line 4: the track leaps to or from latitude 0")
	wantTrackWarning(t, mustParseTrack(t, "a.csv", "lat,lon,h\n0,-0.5,0\n0,0,0\n0,0.5,0\n"), "")
}

func TestCSVErrors(t *testing.T) {
	wantTrackErrors(t, "a.csv", map[string]string{
		"title\n\nlat,lon\n1,2\n91,2\n":  "5: latitude 91 is out of range; use degrees from -90 to 90, and check that latitude and longitude are not swapped",
		"lat,lon\n1,361\n":               "2: longitude 361 is out of range",
		"lat,lon\nNaN,NaN\n":             `2: latitude "NaN" is not a number`,
		"lat,lon\n1,2\n3,\n":             `3: longitude "" is not a number`,
		"lat,lon\n-47.5S,8\n":            `2: latitude "-47.5S"`,
		"lat,lon\n47.5E,8N\n":            `2: latitude "47.5E"`,
		"lat,lon\n47°61',8\n":            `2: latitude "47°61'"`,
		"lat,lon\n#DIV/0!,8\n":           `2: latitude "#DIV/0!"`,
		"GPS lat lon h\n1 2 3\n":         "2: the row has fewer cells",
		"lat,lon\n0x1p2,8\n":             `2: latitude "0x1p2"`,
		"lat,lon,h\n1,2,NaN\n":           `2: height "NaN" is not a number`,
		"lat,lon,h\n1,2,3 yd\n":          `2: height "3 yd" is not a number`,
		"lat,lon,h\n1,2,-7e6\n":          "2: height -7e+06 is past the centre",
		"lat;lon;h\n1;2;1,234\n":         "2: the comma in height",
		"lat,lon\n47,5,8,25\n":           "2: the row has 4 cells and the header names 2",
		"lat,lon\n1,2\n47.":              "3: the row ends before its coordinates do",
		"lat,lon,h\n1,2,3\n1,2":          "3: the file is cut off",
		"lat,lon,n\n1,2,\"a\n3,4,b\n":    "2: a quoted cell is not closed",
		"\n47.5,8.25\n":                  "2: no row names a latitude and a longitude",
		"x,y\n47.5,8.25\n":               "1: no row names a latitude and a longitude",
		"lat,lon,Latitude\n1,2,3\n":      `1: the columns "lat" and "Latitude" name the same`,
		"lat (rad),lon (rad)\n1,2\n":     `1: the unit of the column "lat (rad)"`,
		"lat,lon,h\ndeg,deg,yd\n1,2,3\n": `2: the unit of the column "h (yd)"`,
		"\"a\nb\",lat,lon\n,91,2\n":      "3: latitude 91",
		"lat,lon\n":                      "1: no points follow",

		"lat,lon\n" + strings.Repeat(",", 1<<21): "2: a line may have at most 1 MiB",
	})
}

func FuzzCSV(f *testing.F) {
	for _, c := range csvWalks() {
		f.Add([]byte(c[0]))
	}
	f.Add([]byte("seg;lat;lon;date;time\n1;1;2;03/05/2024;14:30\n2;1;2;;1714746600\n"))
	fuzzTrack(f, "a.csv")
}
