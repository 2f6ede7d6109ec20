package gdal

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

type crsAPI struct {
	OSRNewSpatialReference             func(wkt uintptr) handle
	OSRRelease                         func(srs handle)
	OSRClone                           func(srs handle) handle
	OSRSetFromUserInput                func(srs handle, text string) int32
	OSRImportFromWkt                   func(srs handle, text **byte) int32
	OSRSetAxisMappingStrategy          func(srs handle, strategy int32)
	OSRGetName                         func(srs handle) string
	OSRGetAttrValue                    func(srs handle, node string, child int32) string
	OSRIsGeographic                    func(srs handle) int32
	OSRIsGeocentric                    func(srs handle) int32
	OSRIsProjected                     func(srs handle) int32
	OSRIsCompound                      func(srs handle) int32
	OSRDemoteTo2D                      func(srs handle, name uintptr) int32
	OSRGetLinearUnits                  func(srs handle, name uintptr) float64
	OSRGetTargetLinearUnits            func(srs handle, node string, name uintptr) float64
	OCTNewCoordinateTransformation     func(from, to handle) handle
	OCTDestroyCoordinateTransformation func(transformation handle)
	OCTTransformEx                     func(transformation handle, count int32, x, y, z *float64, succeeded *int32) int32
}

// CRS is a coordinate system. In its coordinates x is east, y is north and z is up, whatever
// order its definition has; in geographic ones x is the longitude in degrees, east positive.
// It is safe for concurrent use, and needs no closing.
type CRS struct {
	Name       string
	Geographic bool    // x and y are angles
	Geocentric bool    // x, y and z are Earth-fixed
	Unit       float64 // the metres in a unit of x and y, or 1 if they are angles
	// HeightUnit is the metres in a unit of z: that of the vertical system, or else Unit.
	HeightUnit float64
	// Vertical is the name of the vertical system, or "" if there is none. z is then taken to be above the ellipsoid.
	Vertical string

	g        *api
	mu       sync.Mutex
	geoid    Geoid
	to, from *transformation // of x and y, and WGS84 longitude and latitude
	heights  *transformation // nil if z needs only its unit
}

// Geoid says what is known of a vertical system's zero.
type Geoid uint8

// What may be known.
const (
	NoGeoid    Geoid = iota // nothing, or there is no vertical system
	OwnGeoid                // its own model is installed
	EGM96Geoid              // it is not, so that of EGM96 stands in: right within a metre or two
)

// maxWKT is several times the longest in use.
const maxWKT = 1 << 16

// A code has an authority, and may add a vertical system. Other text could make GDAL read a file or an address.
var crsCode = regexp.MustCompile(`^(?i:(EPSG|ESRI|IGNF|OGC):)?(\w{1,20}(?:\+\d{1,6})?)$`)

// ParseCRS reads a code, such as EPSG:32632 or EPSG:32632+5773, or WKT of any dialect.
func ParseCRS(text string) (crs *CRS, err error) {
	g, err := load()
	if err != nil {
		return nil, fmt.Errorf("reading a coordinate system %w", err)
	}
	text = strings.TrimSpace(text)
	err = g.call(func() error {
		srs := g.OSRNewSpatialReference(0)
		defer g.OSRRelease(srs)
		failure := int32(1)
		if code := crsCode.FindStringSubmatch(text); code != nil {
			failure = g.OSRSetFromUserInput(srs, strings.ToUpper(cmp.Or(code[1], "EPSG"))+":"+code[2])
		} else if len(text) <= maxWKT {
			failure = g.importWKT(srs, text)
		}
		if failure != 0 {
			return fmt.Errorf("%.60q is not a coordinate system; give a code such as EPSG:32632, or WKT", text)
		}
		crs, err = g.newCRS(srs)
		return err
	})
	return crs, err
}

func (g *api) importWKT(srs handle, text string) int32 {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	start := cString(text)
	pinner.Pin(start)
	return g.OSRImportFromWkt(srs, &start)
}

// known returns a system by a code that is sure to be in PROJ's database. Release it.
func (g *api) known(code string) handle {
	srs := g.OSRNewSpatialReference(0)
	g.OSRSetFromUserInput(srs, code)
	return srs
}

// newCRS is for use within call. It keeps nothing of srs.
func (g *api) newCRS(srs handle) (*CRS, error) {
	c := &CRS{g: g, Name: g.OSRGetName(srs), Geographic: g.OSRIsGeographic(srs) != 0, Geocentric: g.OSRIsGeocentric(srs) != 0, Unit: 1}
	if !c.Geographic && !c.Geocentric && g.OSRIsProjected(srs) == 0 {
		return nil, fmt.Errorf("the coordinate system %.60q is not tied to the Earth; give a projected or a geographic one", c.Name)
	}
	flat, lonLat, lonLatHeight := g.OSRClone(srs), g.known("EPSG:4326"), g.known("EPSG:4979")
	defer func() { g.OSRRelease(flat); g.OSRRelease(lonLat); g.OSRRelease(lonLatHeight) }()
	if c.Geocentric {
		c.to, c.from = g.transformation(flat, lonLatHeight), g.transformation(lonLatHeight, flat)
	} else {
		g.OSRDemoteTo2D(flat, 0)
		c.to, c.from = g.transformation(flat, lonLat), g.transformation(lonLat, flat)
	}
	if c.to == nil || c.from == nil {
		return nil, fmt.Errorf("PROJ knows no way from %.60q to WGS84%s; give another coordinate system", c.Name, g.because())
	}
	if !c.Geographic {
		c.Unit = g.OSRGetLinearUnits(flat, 0)
	}
	if c.HeightUnit = c.Unit; g.OSRIsCompound(srs) != 0 {
		c.Vertical, c.HeightUnit = g.OSRGetAttrValue(srs, "VERT_CS", 0), g.OSRGetTargetLinearUnits(srs, "VERT_CS", 0)
		c.heights = g.transformation(srs, lonLatHeight)
	}
	return c, nil
}

// ToWGS84 turns coordinates into longitude, latitude and metres above the ellipsoid, in place.
// A point that the system does not cover becomes NaN.
func (c *CRS) ToWGS84(points []mgl64.Vec3) {
	c.run(func() {
		var exact []mgl64.Vec3
		if c.heights != nil && c.geoid != EGM96Geoid {
			exact = slices.Clone(points)
			c.heights.apply(exact)
		}
		if c.to.apply(points); c.Geocentric {
			return
		}
		for i := range points {
			points[i][2] *= c.HeightUnit
		}
		if c.heights != nil {
			c.addGeoid(points, exact)
		}
	})
}

// addGeoid gives points their heights above the ellipsoid. exact holds those from the vertical system's own model, if that was tried.
func (c *CRS) addGeoid(points, exact []mgl64.Vec3) {
	// Without the model, PROJ leaves a height as it is. The first point that it can place tells.
	if i := slices.IndexFunc(points, hp.Finite); c.geoid == NoGeoid && i >= 0 {
		if c.geoid = OwnGeoid; !(math.Abs(exact[i][2]-points[i][2]) > 1e-6) {
			from, to := c.g.known("EPSG:4326+5773"), c.g.known("EPSG:4979")
			c.geoid, c.heights = EGM96Geoid, c.g.transformation(from, to)
			c.g.OSRRelease(from)
			c.g.OSRRelease(to)
		}
	}
	if c.geoid == EGM96Geoid && c.heights != nil {
		exact = slices.Clone(points)
		c.heights.apply(exact)
	}
	for i := range exact {
		if hp.Finite(exact[i]) {
			points[i][2] = exact[i][2]
		}
	}
}

// Geoid says how the vertical system is turned into heights above the ellipsoid. That is known once ToWGS84 has placed a point.
func (c *CRS) Geoid() Geoid {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.geoid
}

// FromWGS84 turns longitudes and latitudes into x and y, in place. It leaves z as it is, unless the system is geocentric.
func (c *CRS) FromWGS84(points []mgl64.Vec3) { c.run(func() { c.from.apply(points) }) }

func (c *CRS) run(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.g.call(func() error { work(); return nil }) // a point that fails says so itself
}

// transformation is freed when nothing refers to it.
type transformation struct {
	g      *api
	handle handle
}

// transformation returns nil if there is none.
func (g *api) transformation(from, to handle) *transformation {
	const eastThenNorth = 0
	from, to = g.OSRClone(from), g.OSRClone(to)
	defer func() { g.OSRRelease(from); g.OSRRelease(to) }()
	g.OSRSetAxisMappingStrategy(from, eastThenNorth)
	g.OSRSetAxisMappingStrategy(to, eastThenNorth)
	t := &transformation{g, g.OCTNewCoordinateTransformation(from, to)}
	if t.handle == 0 {
		return nil
	}
	runtime.AddCleanup(t, g.OCTDestroyCoordinateTransformation, t.handle)
	return t
}

func (t *transformation) apply(points []mgl64.Vec3) {
	const most = 4096
	n := min(len(points), most)
	numbers, succeeded := make([]float64, 3*n), make([]int32, n)
	for batch := range slices.Chunk(points, most) {
		for i, p := range batch {
			numbers[i], numbers[n+i], numbers[2*n+i], succeeded[i] = p[0], p[1], p[2], 0
		}
		t.g.OCTTransformEx(t.handle, int32(len(batch)), &numbers[0], &numbers[n], &numbers[2*n], &succeeded[0])
		for i := range batch {
			if batch[i] = (mgl64.Vec3{numbers[i], numbers[n+i], numbers[2*n+i]}); succeeded[i] == 0 || !hp.Finite(batch[i]) {
				batch[i] = mgl64.Vec3{math.NaN(), math.NaN(), math.NaN()}
			}
		}
	}
	runtime.KeepAlive(t)
}
