package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/input"
	"example.com/farplane/assets/internal/meshopt"
	"example.com/farplane/internal/textfile"
)

// Accessors may overlap, or have no data at all, so a small file could decode
// to any size. A model may decode this many indices and vertices.
const (
	freeElements              = 4_000_000
	elementsPerByte           = 8
	elementsPerCompressedByte = 32
)

func (r *reader) perByte() int64 {
	if r.compressed {
		return elementsPerCompressedByte
	}
	return elementsPerByte
}

func (r *reader) elementsLeft() int64 { return freeElements + r.perByte()*r.job.Bytes - r.elements }

func (r *reader) spend(elements int) error {
	if r.elements += int64(elements); r.elementsLeft() < 0 {
		return fmt.Errorf("%d bytes decode to more than the limit of %d indices and vertices and %d more a byte; share whole meshes between nodes",
			r.job.Bytes, freeElements, r.perByte())
	}
	return nil
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// fetch returns what a URI stands for. Not every exporter escapes its file names.
func (r *reader) fetch(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return input.DecodeDataURI(uri)
	}
	name, err := url.PathUnescape(uri)
	if _, wantsURIs := r.job.Files.(*draft.Opener); err != nil || wantsURIs {
		name = uri
	}
	file, err := r.job.Find(r.job.Path, name)
	if errors.Is(err, fs.ErrNotExist) && name != uri {
		file, err = r.job.Find(r.job.Path, uri)
	}
	if err != nil {
		return nil, err
	}
	return file.Data, nil
}

// label names a buffer or an image in a message.
func label(list string, index whole, uri string) string {
	if uri == "" || isDataURI(uri) {
		return fmt.Sprintf("%s[%d]", list, index)
	}
	return fmt.Sprintf("%s[%d] (%s)", list, index, textfile.Quote(uri))
}

func (r *reader) buffer(index whole) ([]byte, error) {
	if data, ok := r.buffers[index]; ok {
		return data, nil
	}
	b, err := item(r.doc.Buffers, "buffers", index)
	if err != nil {
		return nil, err
	}
	data := r.bin
	if b.URI != "" {
		data, err = r.fetch(b.URI)
	} else if data == nil {
		err = errors.New("it has no uri, and the file has no binary chunk; the file may be cut off")
	}
	const padding = 3 // which some exporters count but do not write
	if err == nil && len(data)+padding < int(b.ByteLength) {
		err = fmt.Errorf("it declares %d bytes but is cut off after %d; copy it again", b.ByteLength, len(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label("buffers", index, b.URI), err)
	}
	r.buffers[index] = data
	return data, nil
}

// view returns the bytes of a buffer view, and its stride or zero.
func (r *reader) view(index whole) (data []byte, stride int, err error) {
	v, err := item(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	packed := cmp.Or(v.Extensions.Meshopt, v.Extensions.MeshoptKHR)
	if packed != nil {
		data, err = r.meshoptBytes(index, packed)
	}
	hasFallback := int(v.Buffer) < len(r.doc.Buffers) && r.doc.Buffers[v.Buffer].URI != ""
	if packed == nil || hasFallback && errors.Is(err, meshopt.ErrMissing) {
		data, err = r.bufferRange(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("bufferViews[%d]: %w", index, err)
	}
	return data, int(v.ByteStride), nil
}

func (r *reader) bufferRange(index, offset, length whole) ([]byte, error) {
	data, err := r.buffer(index)
	if err != nil {
		return nil, err
	}
	if end := int64(offset) + int64(length); end > int64(len(data)) {
		return nil, fmt.Errorf("it ends at byte %d, but buffers[%d] has %d; export the model again", end, index, len(data))
	}
	return data[offset:][:length], nil
}
