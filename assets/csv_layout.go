package assets

import (
	"slices"
	"strings"
)

// logLayout is what has to be known about a logger's table beyond the names of its columns.
// Columns are given by their keys (see csvKey), parted by spaces. The zero layout is a plain table.
type logLayout struct {
	logger string
	marks  string // a header with all of these columns has this layout
	// columns replaces the usual names for a role: the first of these that is there is used, or none.
	columns columnKeys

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

const foot = 0.3048

// logLayouts lists the layouts that docs/tracks.md describes. The first that fits is used.
func logLayouts() []logLayout {
	arduPilot := logLayout{
		logger: "ArduPilot", marks: "status nsats hdop lat lng", noFix: "0 1", clock: clockFormat{gps: true, weeks: true, perSecond: 1e3},
		columns: columnKeys{csvHeight: "alt", csvStatus: "status", csvDate: "gwk week", csvTime: "gms timems", csvCraft: "i"},
	}
	dataFlash := arduPilot
	dataFlash.record, dataFlash.declaration, dataFlash.kindAt, dataFlash.namesAt = "GPS", "FMT", 3, 5
	return []logLayout{
		{logger: "AIS, NOAA", marks: "mmsi basedatetime", columns: columnKeys{csvTime: "basedatetime"}, clock: clockFormat{utc: true}},
		{logger: "AIS, Denmark", marks: "mmsi typeofmobile", clock: clockFormat{utc: true, dayFirst: true}},
		{logger: "OpenSky", marks: "icao24 baroaltitude", columns: columnKeys{csvHeight: "geoaltitude baroaltitude"}},
		{logger: "readsb", marks: "hex altbaro", columns: columnKeys{csvHeight: "altgeom altbaro"}, metres: foot},
		{logger: "Flightradar24", marks: "utc position direction", columns: columnKeys{csvPair: "position", csvCraft: ""}, metres: foot},
		{logger: "DJI, Airdata", marks: "datetime heightabovetakeoff", columns: columnKeys{csvHeight: "altitudeabovesealevel heightabovetakeoff"}},
		{
			logger: "DJI, PhantomHelp", marks: "osdlatitude osdflytime", clock: clockFormat{monthFirst: true},
			columns: columnKeys{csvHeight: "osdaltitude osdheight", csvDate: "customdate", csvTime: "customupdatetime"},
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
		{logger: "EdgeTX", marks: "date time gps rud ele", columns: columnKeys{csvPair: "gps", csvHeight: "galt alt"}},
		{
			logger: "Garmin G1000", marks: "utcofst", metres: foot, noFix: "NoSoln",
			columns: columnKeys{csvHeight: "altgps altmsl gpsalt", csvDate: "lcldate", csvTime: "lcltime", csvStatus: "gpsfix"},
		},
		{
			logger: "Garmin FIT", marks: "recordtimestamp recordpositionlat", clock: clockFormat{epoch: fitEpoch},
			columns: columnKeys{
				csvLat: "recordpositionlat", csvLon: "recordpositionlong",
				csvHeight: "recordenhancedaltitude recordaltitude", csvTime: "recordtimestamp",
			},
		},
		{logger: "RTKLIB", marks: "latitude longitude height q ns", columns: columnKeys{csvTime: "gpst utc jst", csvNorthSouth: ""}, clock: clockFormat{weeks: true}},
		{logger: "GnssLogger", marks: "fix provider latitudedegrees", record: "Fix", columns: columnKeys{csvTime: "unixtimemillis", csvCraft: "provider"}},
		{
			logger: "SensorLog", marks: "loggingtime locationlatitude",
			columns: columnKeys{csvLat: "locationlatitude", csvLon: "locationlongitude", csvHeight: "locationaltitude", csvTime: "loggingtime"},
		},
		{logger: "Sensor Logger", marks: "secondselapsed altitude", columns: columnKeys{csvHeight: "altitude"}},
		{logger: "Movebank", marks: "locationlat individuallocalidentifier", clock: clockFormat{utc: true}},
	}
}

// columnNames returns the names of the columns if a row is this layout's header, and otherwise nil.
func (l *logLayout) columnNames(cells, keys []string) []string {
	for mark := range strings.FieldsSeq(l.marks) {
		if !slices.Contains(keys, mark) {
			return nil
		}
	}
	switch {
	case l.declaration == "":
		return cells
	case len(cells) > l.namesAt && cells[0] == l.declaration && strings.TrimSpace(cells[l.kindAt]) == l.record:
		return append([]string{l.record}, cells[l.namesAt:]...)
	}
	return nil
}

// overrule changes the roles that the names of columns suggest to those that the layout gives.
func (l *logLayout) overrule(roles []csvRole, names []string) {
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
