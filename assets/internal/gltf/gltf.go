// Package gltf reads glTF 2.0 files, as JSON or as GLB.
package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/draco"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/textfile"
)

// Magic starts every GLB file.
const Magic = "glTF"

type reader struct {
	job *draft.Job
	doc document
	bin []byte // the binary chunk of a GLB

	// What has been read, since files refer to each thing many times.
	buffers      map[whole][]byte
	arrays       map[whole]*array
	images       map[whole]*image.NRGBA
	appearances  map[appearanceKey]*appearance
	decodedViews map[whole][]byte
	dracoStreams map[whole]*draco.Geometry
	dracoArrays  map[dracoArrayKey]*array
	geometries   map[geometryKey]*draft.Geometry
	surfaces     map[whole][]draft.Surface

	elements             int64 // decoded from buffers
	compressed           bool  // whether any were compressed
	primitives, vertices int
	hasTargets           bool     // whether any primitive has morph targets
	local                []uint32 // scratch for compact
}

// Extras is what a file holds beside its model.
type Extras struct {
	Copyright  string
	Extensions map[string]json.RawMessage
	BufferView func(index int) ([]byte, error)
}

// Read parses a GLB file, or the UTF-8 text of a glTF file.
func Read(job *draft.Job, data []byte) (*draft.Model, error) {
	model, err := newReader(job).read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", job.Path, err)
	}
	return model, nil
}

// Decode is Read for text that may have a byte-order mark, and also returns the extras.
func Decode(job *draft.Job, data []byte) (*draft.Model, Extras, error) {
	if !bytes.HasPrefix(data, []byte(Magic)) {
		data = textfile.Unpad(textfile.Decode(data))
	}
	r := newReader(job)
	model, err := r.read(data)
	if err != nil {
		return nil, Extras{}, fmt.Errorf("%s: %w", job.Path, err)
	}
	extras := Extras{Extensions: r.doc.Extensions.raw, BufferView: func(index int) ([]byte, error) {
		data, _, err := r.view(whole(index))
		return data, err
	}}
	_ = json.Unmarshal(r.doc.Asset.Copyright, &extras.Copyright)                               // one that is missing or not a string stays empty
	r.geometries, r.surfaces, r.dracoStreams, r.dracoArrays, r.local = nil, nil, nil, nil, nil // BufferView keeps r alive
	return model, extras, nil
}

func newReader(job *draft.Job) *reader {
	return &reader{
		job:     job,
		buffers: map[whole][]byte{}, arrays: map[whole]*array{},
		images: map[whole]*image.NRGBA{}, appearances: map[appearanceKey]*appearance{},
		decodedViews: map[whole][]byte{}, dracoStreams: map[whole]*draco.Geometry{}, dracoArrays: map[dracoArrayKey]*array{},
		geometries: map[geometryKey]*draft.Geometry{}, surfaces: map[whole][]draft.Surface{},
	}
}

func (r *reader) read(data []byte) (model *draft.Model, err error) {
	if bytes.HasPrefix(data, []byte(Magic)) {
		if data, r.bin, err = splitGLB(data); err != nil {
			return nil, err
		}
	}
	if err := r.parse(data); err != nil {
		return nil, err
	}
	r.warnOfExtensions()
	model = &draft.Model{YUpByRule: true}
	if rtc := r.doc.Extensions.RTC; rtc != nil {
		model.Center = new(mgl64.Vec3)
		if err := fill(model.Center[:], rtc.Center, "extensions.CESIUM_RTC.center"); err != nil {
			return nil, err
		}
	}
	if model.Nodes, err = r.tree(); err != nil {
		return nil, err
	}
	return model, r.readRig(model)
}

// splitGLB returns the JSON chunk, and the binary one if there is one.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize+chunkHeaderSize {
		return nil, nil, fmt.Errorf("byte %d: the GLB header is cut off; copy the file again", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("byte 4: this is GLB version %d; convert it to glTF 2.0", version)
	}
	// The length in the header is often a little wrong, so the chunks decide.
	for at := headerSize; len(data)-at >= chunkHeaderSize && bin == nil; {
		length, kind := int64(binary.LittleEndian.Uint32(data[at:])), string(data[at+4:at+8])
		rest := data[at+chunkHeaderSize:]
		switch {
		case text == nil && kind != "JSON":
			return nil, nil, fmt.Errorf("byte %d: the first chunk is %q, not JSON; export the file again", at, kind)
		case length > int64(len(rest)) && (text == nil || kind == "BIN\x00"):
			return nil, nil, fmt.Errorf("byte %d: a chunk declares %d bytes, but the file is cut off after %d; copy it again", at, length, len(rest))
		case length > int64(len(rest)):
			length = int64(len(rest))
		case text == nil:
			text = rest[:length]
		case kind == "BIN\x00":
			bin = rest[:length]
		}
		at += chunkHeaderSize + int(length)
	}
	return textfile.Unpad(textfile.Decode(text)), bin, nil
}

func (r *reader) parse(text []byte) error {
	err := checkSize(text)
	if err == nil {
		err = json.Unmarshal(text, &r.doc)
	}
	if err == nil {
		return r.doc.check()
	}
	// Another version, or an extension, is the better explanation.
	var head header
	if json.Unmarshal(text, &head) == nil {
		if err := head.check(); err != nil {
			return err
		}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: %w; the JSON is damaged or cut off, so correct it or copy it again", textfile.Place(text, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found := textfile.Quote(wrong.Value)
		if strings.HasPrefix(wrong.Value, `"`) {
			found = "a string"
		}
		return fmt.Errorf("%s: found %s where %s belongs", jsonPath(wrong.Field), found, kindOf(wrong.Type))
	}
	return err
}

// jsonPath spells a path of struct fields as glTF does.
func jsonPath(field string) string {
	names := strings.Split(strings.TrimPrefix(field, "header."), ".")
	for i, name := range names {
		switch {
		case name == "" || strings.Contains(name, "_"):
		case name == "URI" || strings.HasPrefix(name, "PBR"):
			names[i] = strings.ToLower(name[:3]) + name[3:]
		default:
			names[i] = strings.ToLower(name[:1]) + name[1:]
		}
	}
	return strings.Join(names, ".")
}

func kindOf(t reflect.Type) string {
	if t.Kind() == reflect.Int {
		return "a whole number from 0 to 2^40"
	}
	return fileformat.JSONKind(t)
}

func (h *header) check() error {
	if h.Asset == nil {
		return errors.New(`the JSON has no "asset", so it is not a glTF file`)
	}
	version, least := strings.Trim(string(h.Asset.Version), `"`), strings.Trim(string(h.Asset.MinVersion), `"`)
	if version != "" && version != "2" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("asset.version is %s; convert the file to glTF 2.0", textfile.Quote(version))
	}
	if least != "" && least != "2" && least != "2.0" && least != "null" {
		return fmt.Errorf("asset.minVersion is %s; convert the file to glTF 2.0", textfile.Quote(least))
	}
	return checkRequired(h.ExtensionsRequired)
}

// item returns one entry of the top-level list with the given name.
func item[T any](list []T, name string, index whole) (*T, error) {
	if index < 0 || int(index) >= len(list) {
		return nil, fmt.Errorf("%s[%d] does not exist; the file has %d, so export it again", name, index, len(list))
	}
	return &list[index], nil
}

// fill copies a list of numbers over its default, unless the file leaves it out.
func fill(dest, source []float64, name string) error {
	if len(source) != 0 && len(source) != len(dest) {
		return fmt.Errorf("%s has %d numbers and needs %d", name, len(source), len(dest))
	}
	for _, x := range source {
		if !draft.InRange(x) {
			return fmt.Errorf("%s holds %g, which is past the limit of %g", name, x, draft.MaxCoordinate)
		}
	}
	copy(dest, source)
	return nil
}
