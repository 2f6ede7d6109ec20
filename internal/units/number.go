// Package units writes quantities the way people read them: three significant
// digits, grouped thousands and a fitting unit.
//
// Each Append function adds to dst and allocates only if dst lacks room.
// Trailing zeros are kept, so that a changing figure holds its width.
// Infinity is written "∞", and NaN "n/a".
package units

import (
	"bytes"
	"math"
	"strconv"
)

// AppendCount appends n with grouped thousands, as in "-1,234,567".
func AppendCount(dst []byte, n int64) []byte {
	var digits [24]byte
	return appendGrouped(dst, strconv.AppendInt(digits[:0], n, 10))
}

// AppendFixed appends v with grouped thousands and the given number of
// decimals, as in "50,000,000.125". What rounds to zero has no sign.
func AppendFixed(dst []byte, v float64, decimals int) []byte {
	if !finite(v) {
		return appendNonFinite(dst, v)
	}
	var room [48]byte
	digits := strconv.AppendFloat(room[:0], v, 'f', decimals, 64)
	if len(bytes.Trim(digits, "-0.")) == 0 {
		digits = bytes.TrimPrefix(digits, []byte("-"))
	}
	return appendGrouped(dst, digits)
}

// appendNumber appends v with three significant digits, or all its whole
// digits if they are more: "0.00781", "62.5", "50,000". Below a millionth and
// from 1e15 up it uses an exponent.
func appendNumber(dst []byte, v float64) []byte {
	size := math.Abs(v)
	switch {
	case !finite(v):
		return appendNonFinite(dst, v)
	case size == 0:
		return append(dst, '0')
	case size < 1e-6 || size >= 1e15:
		return strconv.AppendFloat(dst, v, 'e', 2, 64)
	}
	decimals := 0
	for size*math.Pow10(decimals) < 99.95 { // from 99.95 up, three digits round to 100
		decimals++
	}
	return AppendFixed(dst, v, decimals)
}

// Count returns what AppendCount appends.
func Count(n int64) string { return string(AppendCount(nil, n)) }

// Number returns what AppendNumber appends.
func Number(v float64) string { return string(appendNumber(nil, v)) }

// appendGrouped copies a decimal number, with commas in its whole part.
func appendGrouped(dst, number []byte) []byte {
	whole := bytes.IndexByte(number, '.')
	if whole < 0 {
		whole = len(number)
	}
	for i, c := range number {
		if i > 0 && i < whole && (whole-i)%3 == 0 && number[i-1] != '-' {
			dst = append(dst, ',')
		}
		dst = append(dst, c)
	}
	return dst
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func appendNonFinite(dst []byte, v float64) []byte {
	switch {
	case v > 0:
		return append(dst, "∞"...)
	case v < 0:
		return append(dst, "-∞"...)
	}
	return append(dst, "n/a"...)
}
