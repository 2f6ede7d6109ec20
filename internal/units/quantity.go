package units

import (
	"math"
	"strconv"
	"strings"

	"example.com/farplane/hp"
)

// nearly is the part of a power of ten from which three digits round up to it.
const nearly = 0.9995

// AppendLength appends a length in nm, µm, mm, m, km, au or ly, as in
// "7.81 mm", "50,000 km" or "0.400 ly".
func AppendLength(dst []byte, metres float64) []byte {
	switch size := math.Abs(metres); {
	case size == 0 || !finite(size):
		return appendIn(dst, metres, " m")
	case size < nearly*1e-6:
		return appendIn(dst, metres*1e9, " nm")
	case size < nearly*1e-3:
		return appendIn(dst, metres*1e6, " µm")
	case size < nearly:
		return appendIn(dst, metres*1e3, " mm")
	case size < nearly*1e3:
		return appendIn(dst, metres, " m")
	case size < 0.1*hp.AU:
		return appendIn(dst, metres/1e3, " km")
	case size < 0.1*hp.LightYear:
		return appendIn(dst, metres/hp.AU, " au")
	}
	return appendIn(dst, metres/hp.LightYear, " ly")
}

// AppendCoordinate appends one axis of a position, in metres to the millimetre
// while a float64 holds millimetres, and beyond that in au or ly to six decimals.
func AppendCoordinate(dst []byte, metres float64) []byte {
	switch size := math.Abs(metres); {
	case size < 1e12:
		return append(AppendFixed(dst, metres, 3), " m"...)
	case size < 0.1*hp.LightYear:
		return append(AppendFixed(dst, metres/hp.AU, 6), " au"...)
	case size < 1e9*hp.LightYear:
		return append(AppendFixed(dst, metres/hp.LightYear, 6), " ly"...)
	}
	return AppendLength(dst, metres)
}

// AppendSpeed appends a speed, as in "1.40 m/s" or "10,000 km/s".
func AppendSpeed(dst []byte, metresPerSecond float64) []byte {
	if math.IsNaN(metresPerSecond) {
		return appendNonFinite(dst, metresPerSecond)
	}
	return append(AppendLength(dst, metresPerSecond), "/s"...)
}

// AppendPixels appends a distance on the screen, as in "0.00312 px".
func AppendPixels(dst []byte, pixels float64) []byte { return appendIn(dst, pixels, " px") }

// AppendBytes appends a size in decimal units, as in "512 B" or "1.50 MB".
func AppendBytes(dst []byte, n int64) []byte {
	size := float64(n)
	if math.Abs(size) < 1000 {
		return append(strconv.AppendInt(dst, n, 10), " B"...)
	}
	const prefixes = "kMGTPE"
	i := 0
	for size /= 1000; math.Abs(size) >= nearly*1000; size /= 1000 {
		i++
	}
	return append(appendNumber(dst, size), ' ', prefixes[i], 'B')
}

// AppendDuration appends a time, as in "16.7 ms", "3 min 05 s" or "6 d 01 h".
func AppendDuration(dst []byte, seconds float64) []byte {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	if seconds < 0 {
		dst, seconds = append(dst, '-'), -seconds
	}
	switch {
	case seconds == 0 || !finite(seconds):
		return appendIn(dst, seconds, " s")
	case seconds < nearly*1e-6:
		return appendIn(dst, seconds*1e9, " ns")
	case seconds < nearly*1e-3:
		return appendIn(dst, seconds*1e6, " µs")
	case seconds < nearly:
		return appendIn(dst, seconds*1e3, " ms")
	case seconds < minute-0.05:
		return appendIn(dst, seconds, " s")
	case seconds < hour-0.5:
		return appendTwoUnits(dst, seconds, 60, " min ", " s")
	case seconds < day-minute/2:
		return appendTwoUnits(dst, seconds/minute, 60, " h ", " min")
	case seconds < year:
		return appendTwoUnits(dst, seconds/hour, 24, " d ", " h")
	}
	return appendIn(dst, seconds/year, " years")
}

// Length returns what AppendLength appends.
func Length(metres float64) string { return string(AppendLength(nil, metres)) }

// ShortLength is Length without trailing zeros, for a length that someone
// chose rather than measured: "1 km", "2.5 m".
func ShortLength(metres float64) string {
	number, unit, _ := strings.Cut(Length(metres), " ")
	if strings.Contains(number, ".") && !strings.Contains(number, "e") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	return strings.TrimSpace(number + " " + unit)
}

// Speed returns what AppendSpeed appends.
func Speed(metresPerSecond float64) string { return string(AppendSpeed(nil, metresPerSecond)) }

// Pixels returns what AppendPixels appends.
func Pixels(pixels float64) string { return string(AppendPixels(nil, pixels)) }

// Bytes returns what AppendBytes appends.
func Bytes(n int64) string { return string(AppendBytes(nil, n)) }

// Duration returns what AppendDuration appends.
func Duration(seconds float64) string { return string(AppendDuration(nil, seconds)) }

func appendIn(dst []byte, v float64, unit string) []byte {
	if math.IsNaN(v) {
		return appendNonFinite(dst, v)
	}
	return append(appendNumber(dst, v), unit...)
}

// appendTwoUnits appends a count of small units, of which per make a large one.
func appendTwoUnits(dst []byte, count float64, per int64, large, small string) []byte {
	n := int64(math.Round(count))
	dst = append(strconv.AppendInt(dst, n/per, 10), large...)
	if n%per < 10 {
		dst = append(dst, '0')
	}
	return append(strconv.AppendInt(dst, n%per, 10), small...)
}
