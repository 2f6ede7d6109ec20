package gltf

import (
	"fmt"

	"example.com/farplane/assets/internal/draft"
)

// featureSets is EXT_mesh_features or EXT_instance_features. Only the first set that is not a texture is read.
type featureSets struct {
	FeatureIDs []struct {
		Attribute, PropertyTable, NullFeatureID *whole
		Texture                                 present
	}
}

// featureSource says where the feature ids of some vertices or instances come from.
type featureSource struct {
	present bool
	ids     *array // nil if each id is the number of its vertex or instance
	null    float64
}

// featureSource finds the ids among some attributes, and returns their property table or -1.
func (r *reader) featureSource(sets featureSets, attribute func(name string) (*array, error)) (source featureSource, table int, err error) {
	source, table = featureSource{null: -1}, -1
	if !r.job.Features {
		return source, table, nil
	}
	for _, set := range sets.FeatureIDs {
		if set.Texture {
			continue
		}
		if set.PropertyTable != nil {
			table = int(*set.PropertyTable)
		}
		if set.NullFeatureID != nil {
			source.null = float64(*set.NullFeatureID)
		}
		if source.present = set.Attribute == nil; !source.present {
			source.ids, err = attribute(fmt.Sprintf("_FEATURE_ID_%d", *set.Attribute))
			source.present = source.ids != nil
		}
		return source, table, err
	}
	for _, name := range [...]string{"_BATCHID", "BATCHID", "_FEATURE_ID_0"} {
		if source.ids, err = attribute(name); source.ids != nil || err != nil {
			source.present = err == nil
			break
		}
	}
	return source, table, err
}

// at returns the id of a vertex or an instance.
func (s *featureSource) at(i int) uint32 {
	id := float64(i)
	if s.ids != nil {
		if i >= s.ids.count {
			return draft.NoFeature
		}
		id = s.ids.at(i)[0]
	}
	if id == s.null || !(id >= 0 && id < draft.NoFeature) {
		return draft.NoFeature
	}
	return uint32(id + 0.5)
}
