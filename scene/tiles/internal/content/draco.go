package content

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/farplane/internal/draco"
	"example.com/farplane/internal/scalar"
	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/tiles/internal/decode"
)

const dracoExtension = "3DTILES_draco_point_compression"

// A compressed cloud may have freePoints, and pointsPerByte more for each of its bytes.
const (
	freePoints    = 1_000_000
	pointsPerByte = 16
)

// compression is the extension's JSON, in a feature table or a batch table.
type compression struct {
	Properties             map[string]uint32 // Draco's id of each
	ByteOffset, ByteLength uint32
}

// decompress decodes the semantics and the batch table's properties that are compressed with Draco, if any are.
func (r *reader) decompress(t *tables, count int) {
	var inFeatures struct {
		Draco *compression `json:"3DTILES_draco_point_compression"`
	}
	if t.has("extensions") {
		t.fail("extensions", decode.JSON(t.semantics["extensions"], &inFeatures))
	}
	if t.err != nil || inFeatures.Draco == nil {
		return
	}
	data, err := decode.Slice(t.binary, uint64(inFeatures.Draco.ByteOffset), uint64(inFeatures.Draco.ByteLength), scalar.Uint8)
	var cloud *draco.Geometry
	if err == nil {
		cloud, err = draco.Decode(data.Data, min(count, freePoints+pointsPerByte*len(data.Data)))
	}
	if err == nil {
		t.decoded, _, err = attributes(cloud, inFeatures.Draco)
	}
	t.fail(dracoExtension, err)
	if t.err != nil || t.batch == nil {
		return
	}
	var inBatch struct {
		Extensions struct {
			Draco compression `json:"3DTILES_draco_point_compression"`
		}
	}
	var bytes int64
	if err = decode.JSON(t.batch.JSON, &inBatch); err == nil {
		t.batch.Decoded, bytes, err = attributes(cloud, &inBatch.Extensions.Draco)
	}
	if r.ExtraBytes += bytes; err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: the batch table: %v. Its points lack their properties.", r.Base, err))
	}
}

// attributes returns the named attributes of a cloud, and the bytes that they take.
func attributes(cloud *draco.Geometry, c *compression) (byName map[string]decode.Array, bytes int64, err error) {
	byName = map[string]decode.Array{}
	byID := map[uint32]decode.Array{}
	for name, id := range c.Properties {
		attribute, found := cloud.Attributes[int(id)]
		if !found {
			return nil, 0, fmt.Errorf("%s is attribute %d, which the compressed data lacks", textfile.Quote(name), id)
		}
		if _, done := byID[id]; !done {
			packed := make([]byte, 8*len(attribute.Values))
			for i, x := range attribute.Values {
				binary.LittleEndian.PutUint64(packed[8*i:], math.Float64bits(x))
			}
			byID[id], bytes = decode.Array{Data: packed, Component: scalar.Float64}, bytes+int64(len(packed))
		}
		byName[name] = byID[id]
	}
	return byName, bytes, nil
}
