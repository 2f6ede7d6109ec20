package frames

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // likewise
	"io"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/maruel/natural"

	"example.com/farplane/internal/fileformat"
)

type folder struct {
	path  string
	names []string // those still to be read
}

func isPicture(path string) bool { return fileformat.HasExtension(path, ".png", ".jpg", ".jpeg") }

// openFolder lists the pictures in natural order, in which 9.png comes before 10.png.
func openFolder(path string) (Reader, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	f := &folder{path: path}
	for _, entry := range entries {
		if name := entry.Name(); isPicture(name) && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			f.names = append(f.names, name)
		}
	}
	if len(f.names) == 0 {
		return nil, fmt.Errorf("%s: the folder has no PNG or JPEG files; give the one that holds the frames", path)
	}
	sort.Sort(natural.StringSlice(f.names))
	return f, nil
}

func (f *folder) Next() (Frame, error) {
	if len(f.names) == 0 {
		return nil, io.EOF
	}
	path := filepath.Join(f.path, f.names[0])
	f.names = f.names[1:]
	return func() (image.Image, error) {
		picture, err := readPicture(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return picture, nil
	}, nil
}

func readPicture(path string) (picture image.Image, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil {
		if err := checkSize(config); err != nil {
			return nil, err
		}
		picture, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; write the frame again, or remove it", cutOff(err))
	}
	return picture, nil
}

func (f *folder) Loss() Loss {
	if fileformat.HasExtension(f.names[0], ".png") {
		return Lossless
	}
	return IntraFrame
}

func (f *folder) Close() {}
