package units

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"example.com/farplane/hp"
)

func TestWording(t *testing.T) {
	coordinate := func(m float64) string { return string(AppendCoordinate(nil, m)) }
	for _, c := range [][2]string{
		{Length(0), "0 m"}, {Length(3e-9), "3.00 nm"}, {Length(6.1035e-5), "61.0 µm"},
		{Length(0.0078125), "7.81 mm"}, {Length(0.9996), "1.00 m"}, {Length(-4), "-4.00 m"},
		{Length(999.6), "1.00 km"}, {Length(9.996), "10.0 m"}, {Length(5e7), "50,000 km"},
		{Length(hp.AU), "1.00 au"}, {Length(26000 * hp.LightYear), "26,000 ly"},
		{Length(math.NaN()), "n/a"}, {Length(math.Inf(-1)), "-∞ m"},
		{ShortLength(1000), "1 km"}, {ShortLength(1e5), "100 km"}, {ShortLength(2.5), "2.5 m"},
		{coordinate(50000000.125), "50,000,000.125 m"}, {coordinate(-1e-9), "0.000 m"},
		{coordinate(-123456), "-123,456.000 m"}, {coordinate(30 * hp.AU), "30.000000 au"},
		{Speed(1.4), "1.40 m/s"}, {Speed(1e7), "10,000 km/s"}, {Speed(math.NaN()), "n/a"},
		{Pixels(0.003123), "0.00312 px"}, {Pixels(1234.4), "1,234 px"}, {Pixels(2e-8), "2.00e-08 px"},
		{Bytes(999), "999 B"}, {Bytes(1500), "1.50 kB"}, {Bytes(999_999), "1.00 MB"}, {Bytes(math.MaxInt64), "9.22 EB"},
		{Count(0), "0"}, {Count(-100), "-100"}, {Count(math.MinInt64), "-9,223,372,036,854,775,808"},
		{Duration(1.0 / 60), "16.7 ms"}, {Duration(59.96), "1 min 00 s"}, {Duration(-185), "-3 min 05 s"},
		{Duration(3599.7), "1 h 00 min"}, {Duration(524288), "6 d 02 h"}, {Duration(2.5e-6), "2.50 µs"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestLengthReadsBackWithinHalfAPercent(t *testing.T) {
	sizes := map[string]float64{"nm": 1e-9, "µm": 1e-6, "mm": 1e-3, "m": 1, "km": 1e3, "au": hp.AU, "ly": hp.LightYear}
	for m := 1e-20; m < 1e40; m *= 1.013 {
		number, unit, _ := strings.Cut(Length(m), " ")
		v, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", ""), 64)
		if miss := math.Abs(v*sizes[unit]/m - 1); err != nil || !(miss <= 0.005) {
			t.Fatalf("%g m reads %q", m, Length(m))
		}
	}
}

func TestAppendAllocatesNothing(t *testing.T) {
	room := make([]byte, 0, 512)
	n := testing.AllocsPerRun(10, func() {
		for _, v := range []float64{-1e-12, 0, 0.3, 5e7, 1e20, 1e300, math.NaN()} {
			b := AppendDuration(AppendPixels(AppendSpeed(AppendCoordinate(room, v), v), v), v)
			_ = AppendBytes(AppendCount(b, math.MinInt64), 1<<40)
		}
	})
	if n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}
