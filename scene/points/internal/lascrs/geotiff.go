package lascrs

import (
	"encoding/binary"
	"maps"
	"slices"
)

// geoTIFF returns an image of one pixel that has the directory's keys, but for those of heights.
func (d directory) geoTIFF(model uint16) []byte {
	keys := d.only(func(key uint16) bool { return key < verticalKey }).keys
	keys[modelKey] = value{code: model}
	words, numbers, text := []uint16{1, 1, 0, uint16(len(keys))}, []float64{0, 0}, []byte("none|") // too long to be kept in a tag itself
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		switch v := keys[key]; {
		case v.numbers != nil:
			words, numbers = append(words, key, doublesTag, uint16(len(v.numbers)), uint16(len(numbers))), append(numbers, v.numbers...)
		case v.text != "":
			words, text = append(words, key, asciiTag, uint16(len(v.text)+1), uint16(len(text))), append(text, v.text+"|"...)
		default:
			words = append(words, key, 0, 1, v.code)
		}
	}
	text = append(text, 0)

	type tag struct {
		ID, Type     uint16
		Count, Value uint32 // or where the values are
	}
	const (
		asciiType, shortType, longType, doubleType = 2, 3, 4, 12
		// The tags of an image.
		width, height, bitsPerSample, photometric, stripOffsets, stripByteCounts = 256, 257, 258, 262, 273, 279
	)
	data := []byte("II*\x00\x00\x00\x00\x00") // the order of bytes, and where the tags are
	add := func(values any) (at uint32) {
		at = uint32(len(data))
		data, _ = binary.Append(data, binary.LittleEndian, values) // they are of a fixed size
		data = append(data, make([]byte, len(data)%2)...)
		return at
	}
	tags := []tag{
		{width, shortType, 1, 1}, {height, shortType, 1, 1}, {bitsPerSample, shortType, 1, 8}, {photometric, shortType, 1, 1},
		{stripOffsets, longType, 1, add(uint8(0))}, {stripByteCounts, longType, 1, 1},
		{keysTag, shortType, uint32(len(words)), add(words)},
		{doublesTag, doubleType, uint32(len(numbers)), add(numbers)},
		{asciiTag, asciiType, uint32(len(text)), add(text)},
	}
	start := add(uint16(len(tags)))
	add(tags)
	add(uint32(0)) // there is no next image
	binary.LittleEndian.PutUint32(data[4:], start)
	return data
}
