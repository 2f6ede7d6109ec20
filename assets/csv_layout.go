package assets

import (
	"slices"
	"strings"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/table"
)

// logLayout is what has to be known about a logger's table beyond the names of its columns.
// Columns are given by their keys (see table.Column), parted by spaces. The zero layout is a plain table.
type logLayout struct {
	logger string
	marks  string // a header with all of these columns has this layout
	// columns replaces the usual names for a role: the first of these that is there is used, or none.
	columns  columnKeys
	datums   datumKeys // what the columns of heights are measured from, where their names do not say
	seaTitle string    // above the header, says that they are from sea level instead

	degrees, metres float64 // in a unit of the coordinates, and of a height whose name gives none; 0 for 1
	noFix           string  // the values of the csvStatus column that mean no fix
	clock           clockFormat

	// A log may hold several kinds of record, each named by its first cell.
	record string // the kind that holds the fixes
	// declaration starts the rows that name the columns of each kind, which is the
	// row's cell at kindAt. The names follow from namesAt on.
	declaration     string
	kindAt, namesAt int
}

type columnKeys map[csvRole]string

type datumKeys map[string]heights.Reference

// logLayouts lists the layouts that docs/tracks.md describes. The first that fits is used.
func logLayouts() []logLayout {
	const foot, sea, ellipsoid = table.Foot, heights.Sea, heights.Ellipsoid
	arduPilot := logLayout{
		logger: "ArduPilot", marks: "status nsats hdop lat lng", noFix: "0 1", clock: clockFormat{gps: true, weeks: true, perSecond: 1e3},
		columns: columnKeys{csvHeight: "alt", csvStatus: "status", csvDate: "gwk week", csvTime: "gms timems", csvCraft: "i"},
		datums:  datumKeys{"alt": sea},
	}
	dataFlash := arduPilot
	dataFlash.record, dataFlash.declaration, dataFlash.kindAt, dataFlash.namesAt = "GPS", "FMT", 3, 5
	return []logLayout{
		{logger: "AIS, NOAA", marks: "mmsi basedatetime", columns: columnKeys{csvTime: "basedatetime"}, clock: clockFormat{utc: true}},
		{logger: "AIS, Denmark", marks: "mmsi typeofmobile", clock: clockFormat{utc: true, dayFirst: true}},
		{
			logger: "OpenSky", marks: "icao24 baroaltitude", columns: columnKeys{csvHeight: "geoaltitude baroaltitude"},
			datums: datumKeys{"geoaltitude": ellipsoid, "baroaltitude": sea},
		},
		{
			logger: "readsb", marks: "hex altbaro", columns: columnKeys{csvHeight: "altgeom altbaro"}, metres: foot,
			datums: datumKeys{"altgeom": ellipsoid, "altbaro": sea},
		},
		{
			logger: "Flightradar24", marks: "utc position direction", columns: columnKeys{csvPair: "position", csvCraft: ""}, metres: foot,
			datums: datumKeys{"altitude": sea},
		},
		{logger: "DJI, Airdata", marks: "datetime heightabovetakeoff", columns: columnKeys{csvHeight: "altitudeabovesealevel heightabovetakeoff"}},
		{
			logger: "DJI, PhantomHelp", marks: "osdlatitude osdflytime", clock: clockFormat{monthFirst: true},
			columns: columnKeys{csvHeight: "osdaltitude osdheight", csvDate: "customdate", csvTime: "customupdatetime"},
			datums:  datumKeys{"osdaltitude": sea, "osdheight": heights.TakeOff},
		},
		dataFlash,
		arduPilot,
		{
			logger: "PX4", marks: "timeutcusec latitudedeg", noFix: "0 1",
			columns: columnKeys{csvHeight: "altitudeellipsoidm altitudemslm", csvTime: "timeutcusec", csvStatus: "fixtype"},
		},
		{
			logger: "PX4, with whole numbers", marks: "timeutcusec lat altellipsoid", degrees: 1e-7, metres: 1e-3, noFix: "0 1",
			columns: columnKeys{csvHeight: "altellipsoid", csvTime: "timeutcusec", csvStatus: "fixtype"},
		},
		{
			logger: "EdgeTX", marks: "date time gps rud ele", columns: columnKeys{csvPair: "gps", csvHeight: "galt alt"},
			datums: datumKeys{"galt": sea},
		},
		{
			logger: "Garmin G1000", marks: "utcofst", metres: foot, noFix: "NoSoln",
			columns: columnKeys{csvHeight: "altgps altmsl gpsalt", csvDate: "lcldate", csvTime: "lcltime", csvStatus: "gpsfix"},
			datums:  datumKeys{"altgps": ellipsoid},
		},
		{
			logger: "Garmin FIT", marks: "recordtimestamp recordpositionlat", clock: clockFormat{epoch: fitEpoch},
			columns: columnKeys{
				csvLat: "recordpositionlat", csvLon: "recordpositionlong",
				csvHeight: "recordenhancedaltitude recordaltitude", csvTime: "recordtimestamp",
			},
		},
		{
			logger: "RTKLIB", marks: "latitude longitude height q ns", columns: columnKeys{csvTime: "gpst utc jst", csvNorthSouth: ""}, clock: clockFormat{weeks: true},
			datums: datumKeys{"height": ellipsoid}, seaTitle: "/geodetic",
		},
		{
			logger: "GnssLogger", marks: "fix provider latitudedegrees", record: "Fix", columns: columnKeys{csvTime: "unixtimemillis", csvCraft: "provider"},
			datums: datumKeys{"altitudemeters": ellipsoid},
		},
		{
			logger: "SensorLog", marks: "loggingtime locationlatitude",
			columns: columnKeys{csvLat: "locationlatitude", csvLon: "locationlongitude", csvHeight: "locationaltitude", csvTime: "loggingtime"},
			datums:  datumKeys{"locationaltitude": sea},
		},
		{
			logger: "Sensor Logger", marks: "secondselapsed altitude", columns: columnKeys{csvHeight: "altitude"},
			datums: datumKeys{"altitude": ellipsoid},
		},
		{logger: "Movebank", marks: "locationlat individuallocalidentifier", clock: clockFormat{utc: true}},
	}
}

// columnNames returns the names of the columns if a row is this layout's header, and otherwise nil.
func (l *logLayout) columnNames(cells []table.Column, keys []string) []table.Column {
	for mark := range strings.FieldsSeq(l.marks) {
		if !slices.Contains(keys, mark) {
			return nil
		}
	}
	switch {
	case l.declaration == "":
		return cells
	case len(cells) > l.namesAt && cells[0].Name == l.declaration && cells[l.kindAt].Name == l.record:
		return append([]table.Column{table.ParseColumn(l.record)}, cells[l.namesAt:]...)
	}
	return nil
}

// overrule changes the roles that the names of columns suggest to those that the layout gives.
func (l *logLayout) overrule(roles []csvRole, names []table.Column) {
	keys := csvKeys(names)
	for i, role := range roles {
		if _, replaced := l.columns[role]; replaced {
			roles[i] = csvOther
		}
	}
	for role, wanted := range l.columns {
		for key := range strings.FieldsSeq(wanted) {
			if i := slices.Index(keys, key); i >= 0 {
				roles[i] = role
				break
			}
		}
	}
}

// heightsOf returns what the logger measures a column of heights from, given the titles above the header.
func (l *logLayout) heightsOf(c table.Column, titles string) heights.Reference {
	if l.seaTitle != "" && strings.Contains(titles, l.seaTitle) {
		return heights.Sea
	}
	return l.datums[c.Key]
}

// holdsPoint reports whether a row that starts with a cell is of the kind that has positions.
func (l *logLayout) holdsPoint(first string) bool {
	return l.record == "" || strings.EqualFold(first, l.record)
}
