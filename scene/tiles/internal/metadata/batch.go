package metadata

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
)

// Batch is the batch table of a b3dm, i3dm or pnts tile.
type Batch struct {
	JSON, Binary []byte
	// Decoded holds the binary properties that were compressed with Draco, by name.
	Decoded map[string]decode.Array
}

// Row implements Table. It includes what the feature inherits in a batch table hierarchy.
func (b *Batch) Row(feature int) []stream.Property {
	var columns decode.Object[json.RawMessage]
	if err := decode.JSON(b.JSON, &columns); err != nil {
		return []stream.Property{{Name: "batch table", Value: unreadable(err)}}
	}
	var row []stream.Property
	var extensions struct {
		Hierarchy *hierarchy `json:"3DTILES_batch_table_hierarchy"`
	}
	for _, column := range columns {
		var err error
		switch column.Name {
		case "extras":
		case "extensions":
			err = decode.JSON(column.Value, &extensions)
		case "HIERARCHY": // its name before it became an extension
			err = decode.JSON(column.Value, &extensions.Hierarchy)
		default:
			row = b.appendValue(row, column, feature)
		}
		if err != nil {
			return append(row, stream.Property{Name: column.Name, Value: unreadable(err)})
		}
	}
	if extensions.Hierarchy != nil {
		return extensions.Hierarchy.appendInherited(row, b, feature)
	}
	return row
}

// binaryColumn refers to the binary body.
type binaryColumn struct {
	ByteOffset          uint32
	ComponentType, Type string
}

func (b *Batch) appendValue(row []stream.Property, column decode.Member[json.RawMessage], index int) []stream.Property {
	value, err := b.value(column, index)
	if err != nil {
		value = unreadable(err)
	}
	return append(row, stream.Property{Name: column.Name, Value: value})
}

func (b *Batch) value(column decode.Member[json.RawMessage], index int) (string, error) {
	tooFew := errors.New("it has no value for feature " + strconv.Itoa(index))
	if !bytes.HasPrefix(column.Value, []byte("{")) {
		var values []json.RawMessage
		if err := decode.JSON(column.Value, &values); err != nil || index < 0 || index >= len(values) {
			return "", cmp.Or(err, tooFew)
		}
		return jsonText(values[index]), nil
	}
	var ref binaryColumn
	if err := decode.JSON(column.Value, &ref); err != nil {
		return "", err
	}
	component, badComponent := decode.ParseComponent(ref.ComponentType)
	width, badType := decode.Width(ref.Type)
	if err := cmp.Or(badComponent, badType); err != nil {
		return "", err
	}
	values, decoded := b.Decoded[column.Name]
	if !decoded {
		values = decode.Array{Data: b.Binary[min(int64(ref.ByteOffset), int64(len(b.Binary))):], Component: component}
	}
	if index < 0 || index >= values.Len()/width {
		return "", tooFew
	}
	return vector(width, func(i int) string { return values.Text(index*width + i) }), nil
}

// hierarchy is 3DTILES_batch_table_hierarchy: each instance has a class, and may have parents.
type hierarchy struct {
	Classes []struct {
		Name      string
		Instances decode.Object[json.RawMessage]
	}
	InstancesLength                   uint32
	ClassIDs, ParentCounts, ParentIDs json.RawMessage
}

// maxAncestors bounds the walk up a hierarchy.
const maxAncestors = 64

func (h *hierarchy) appendInherited(row []stream.Property, b *Batch, feature int) []stream.Property {
	classes, counts, parents := b.indices(h.ClassIDs), b.indices(h.ParentCounts), b.indices(h.ParentIDs)
	has := map[string]bool{}
	for _, p := range row {
		has[p.Name] = true
	}
	for queue, next := []int{feature}, 0; next < min(len(queue), maxAncestors); next++ {
		instance := queue[next]
		if instance < 0 || instance >= len(classes) || int64(classes[instance]) >= int64(len(h.Classes)) {
			continue
		}
		class, indexInClass := &h.Classes[classes[instance]], 0
		for _, c := range classes[:instance] {
			if c == classes[instance] {
				indexInClass++
			}
		}
		if next == 0 {
			row = append(row, stream.Property{Name: "class", Value: class.Name})
		}
		for _, column := range class.Instances {
			if !has[column.Name] {
				row, has[column.Name] = b.appendValue(row, column, indexInClass), true
			}
		}
		first, count := int64(instance), int64(1)
		if instance < len(counts) {
			first, count = 0, int64(counts[instance])
			for _, c := range counts[:instance] {
				first += int64(c)
			}
		}
		for i := first; i < min(first+count, int64(len(parents))) && len(queue) < maxAncestors; i++ {
			if !slices.Contains(queue, int(parents[i])) {
				queue = append(queue, int(parents[i]))
			}
		}
	}
	return row
}

// indices reads a list of whole numbers from the JSON, or all that follow an offset in the binary body.
func (b *Batch) indices(column json.RawMessage) (values []uint32) {
	var ref binaryColumn
	if json.Unmarshal(column, &values) == nil || json.Unmarshal(column, &ref) != nil {
		return values
	}
	component, err := decode.ParseComponent(cmp.Or(ref.ComponentType, "UNSIGNED_SHORT"))
	if err != nil {
		return nil
	}
	array := decode.Array{Data: b.Binary[min(int64(ref.ByteOffset), int64(len(b.Binary))):], Component: component}
	for i := range array.Len() {
		values = append(values, uint32(array.At(i)))
	}
	return values
}
