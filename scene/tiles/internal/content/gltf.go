package content

import (
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/gltf1"
	"example.com/farplane/scene/tiles/internal/metadata"
)

// readGLTF returns the surfaces of a glTF or GLB file whose URIs are relative to base.
func (r *reader) readGLTF(data []byte, base fetch.Resource) ([]surface, error) {
	if gltf1.Is(data) {
		var err error
		if data, err = gltf1.Upgrade(data); err != nil {
			return nil, err
		}
	}
	var transient error
	file, err := assets.DecodeGLTF("glTF", data, assets.DecodeOptions{Up: assets.YUp, Open: func(uri string) ([]byte, error) {
		data, _, err := r.fetch(base, uri)
		if fetch.Transient(err) {
			transient = err
		}
		return data, err
	}})
	switch {
	case r.ctx.Err() != nil:
		return nil, r.ctx.Err()
	case transient != nil: // to the reader, a texture that did not arrive is only a warning
		return nil, transient
	case err != nil:
		return nil, err
	}
	if file.Copyright != "" {
		r.Copyrights = append(r.Copyrights, file.Copyright)
	}
	r.Warnings = append(r.Warnings, file.Model.Warnings...)
	tables, err := r.propertyTables(file, base)
	if err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: EXT_structural_metadata: %v. Its features have no properties.", base, err))
	}

	tileFromModel := hp.Affine{Linear: r.ZUpFromGLTF.Mat3(), Offset: file.Center}
	tileFromNode := make([]hp.Affine, len(file.Model.Nodes))
	var surfaces []surface
	for i, node := range file.Model.Nodes {
		parent := tileFromModel
		if node.Parent >= 0 {
			parent = tileFromNode[node.Parent]
		}
		if tileFromNode[i] = parent.Child(node.Pose); node.Mesh == nil {
			continue
		}
		if node.Mesh.Mode == assets.Points {
			node.Mesh.SizePixels = pointPixels
		}
		s := surface{mesh: node.Mesh, material: node.Material, color: node.Color, tileFromMesh: tileFromNode[i].Mat4(), features: features{id: noFeature}}
		if f, ok := file.Features[i]; ok {
			if s.features.ofVertex = f.PerVertex; f.PerVertex == nil {
				s.features.id = f.ID
			}
			if f.Table >= 0 && f.Table < len(tables) {
				s.features.table = &tables[f.Table]
			}
		}
		surfaces = append(surfaces, s)
	}
	return surfaces, nil
}

func (r *reader) propertyTables(file *assets.GLTF, base fetch.Resource) ([]metadata.PropertyTable, error) {
	text := file.Extensions["EXT_structural_metadata"]
	if text == nil {
		return nil, nil
	}
	var doc struct {
		Schema         *metadata.Schema
		SchemaURI      string
		PropertyTables []metadata.PropertyTable
	}
	err := decode.JSON(text, &doc)
	if err == nil && doc.SchemaURI != "" {
		var schema []byte
		if schema, _, err = r.fetch(base, doc.SchemaURI); err == nil {
			err = decode.JSON(schema, &doc.Schema)
		}
	}
	views := &metadata.Views{Read: file.BufferView}
	for i := 0; err == nil && i < len(doc.PropertyTables); i++ {
		err = doc.PropertyTables[i].Bind(doc.Schema, views)
	}
	if err != nil {
		return nil, err
	}
	r.ExtraBytes += views.Bytes + int64(len(text))
	return doc.PropertyTables, nil
}
