package wgs84_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

// The oracle works in 200 bits, with its own sine, from the ellipsoid's support function.

func number(x float64) *big.Float    { return new(big.Float).SetPrec(200).SetFloat64(x) }
func add(a, b *big.Float) *big.Float { return new(big.Float).Add(a, b) }
func mul(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func quo(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }

func sincos(degrees float64) (sin, cos *big.Float) {
	pi, _ := number(0).SetString("3.14159265358979323846264338327950288419716939937510")
	x, term := quo(mul(number(degrees), pi), number(180)), number(1)
	sums := [2]*big.Float{number(0), number(0)}
	for n := range 70 {
		sums[n%2] = add(sums[n%2], mul(term, number(float64(1-n&2))))
		term = quo(mul(term, x), number(float64(n+1)))
	}
	return sums[1], sums[0]
}

func exactECEF(g wgs84.Geo) (p mgl64.Vec3) {
	a := number(6378137)
	b := quo(mul(a, number(297_257223563)), number(298_257223563))
	sinLat, cosLat := sincos(g.Lat)
	sinLon, cosLon := sincos(g.Lon)
	u, v := mul(a, cosLat), mul(b, sinLat)
	support := new(big.Float).Sqrt(add(mul(u, u), mul(v, v)))
	out := add(quo(mul(a, u), support), mul(number(g.Height), cosLat))
	for i, c := range []*big.Float{mul(out, cosLon), mul(out, sinLon), add(quo(mul(b, v), support), mul(number(g.Height), sinLat))} {
		p[i], _ = c.Float64()
	}
	return p
}

func near(t *testing.T, what string, got, want mgl64.Vec3, tolerance float64) {
	t.Helper()
	if miss := got.Sub(want).Len(); !(miss <= tolerance) {
		t.Fatalf("%s: got %v, want %v; off by %g", what, got, want, miss)
	}
}

func places() (all []wgs84.Geo) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, height := range []float64{-6e6, -11_000, 0, 8849, 4e5, 3.844e8, hp.AU} {
		for _, lat := range []float64{-90, -89.9999999, -1e-12, 0, 45, 90} {
			for _, lon := range []float64{-180, -179.9999999, 0, 90, 180, 359} {
				all = append(all, wgs84.Geo{Lat: lat, Lon: lon, Height: height})
			}
		}
		for range 60 {
			all = append(all, wgs84.Geo{Lat: 180*r.Float64() - 90, Lon: 360*r.Float64() - 180, Height: height})
		}
	}
	return all
}

func TestConversions(t *testing.T) {
	for _, g := range places() {
		want, tolerance := exactECEF(g), 1e-15*(wgs84.Equatorial+math.Abs(g.Height))
		near(t, fmt.Sprint("ECEF of ", g), g.ECEF(), want, tolerance)
		near(t, fmt.Sprint("Universe of ", g), g.Universe(), mgl64.Vec3{want[0], want[2], -want[1]}, tolerance)
		back := wgs84.FromUniverse(mgl64.Vec3{want[0], want[2], -want[1]})
		near(t, fmt.Sprint("back from ", g), exactECEF(back), want, tolerance)
		near(t, fmt.Sprint("height of ", g), mgl64.Vec3{back.Height}, mgl64.Vec3{g.Height}, tolerance)
	}
}

// Within 43 km of the centre several normals pass through each point.
func TestNearTheCenter(t *testing.T) {
	for _, out := range []float64{0, 1e-300, 1e-9, 1, 20_000, 42_697.67, 42_697.672707179969, 42_698, 1e5} {
		for _, north := range []float64{0, 5e-324, 1e-90, 1e-9, -1, 20_000, -43_000} {
			p := mgl64.Vec3{out, 0, north}
			g := wgs84.FromECEF(p)
			near(t, fmt.Sprint(g), exactECEF(g), p, 1e-8)
			for lat := -90.0; lat <= 90; lat++ {
				if d := (wgs84.Geo{Lat: lat}).ECEF().Sub(p).Len(); d < -g.Height-1e-8 {
					t.Fatalf("%v: got %v, but latitude %v is only %v away", p, g, lat, d)
				}
			}
		}
	}
}

func TestLocalAxes(t *testing.T) {
	for _, g := range places() {
		g.Height = 0
		toward := func(lat, lon, height float64) mgl64.Vec3 {
			ahead := wgs84.Geo{Lat: g.Lat + lat, Lon: g.Lon + lon, Height: height}
			behind := wgs84.Geo{Lat: g.Lat - lat, Lon: g.Lon - lon, Height: -height}
			return ahead.Universe().Sub(behind.Universe()).Normalize()
		}
		east, north, up := g.ENU()
		near(t, "north", north, toward(1e-3, 0, 0), 1e-9)
		near(t, "up", up, toward(0, 0, 1000), 1e-9)
		near(t, "east", east, north.Cross(up), 1e-15)
		universeFromLocal := hp.Identity().Child(g.Pose())
		near(t, "pose", universeFromLocal.Point(mgl64.Vec3{1, 2, -3}), g.Universe().Add(east).Add(up.Mul(2)).Add(north.Mul(3)), 1e-8)
	}
}

func TestCheck(t *testing.T) {
	for _, g := range places() {
		if err := g.Check(); err != nil {
			t.Error(err)
		}
	}
	nan, inf := math.NaN(), math.Inf(1)
	for _, g := range []wgs84.Geo{{Lat: 91}, {Lat: -90.0001}, {Lat: nan}, {Lon: -181}, {Lon: 361}, {Lon: nan}, {Height: nan}, {Height: -inf}} {
		if g.Check() == nil {
			t.Errorf("%v passed", g)
		}
	}
}

// A pose serves as a root, to measure metres east, up and south of a place.
func ExampleGeo_Pose() {
	pose := wgs84.Geo{Lat: 47.3769, Lon: 8.5417, Height: 408}.Pose()
	root := hp.Root{Position: pose.Position, Rotation: pose.Rotation}
	mast, _ := root.Narrow(wgs84.Geo{Lat: 47.3770, Lon: 8.5418, Height: 420}.Universe())
	fmt.Printf("%.2f\n", mast.M)
	// Output: [7.55 12.00 -11.12]
}

func BenchmarkFromUniverse(b *testing.B) {
	p := wgs84.Geo{Lat: 47, Lon: 8, Height: 408}.Universe()
	for b.Loop() {
		wgs84.FromUniverse(p)
	}
}
