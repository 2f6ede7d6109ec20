package geojson

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// depths has for each type of geometry how many lists lie around a position.
var depths = map[string]int{
	"point": 0, "multipoint": 1, "linestring": 1, "multilinestring": 2, "polygon": 2, "multipolygon": 3, "geometrycollection": -1,
}

// scanner reads coordinates, which are known to be valid JSON.
type scanner struct {
	text []byte
	room int // for more positions
}

func (s *scanner) appendShapes(shapes []feature.Shape, geometry *object) (_ []feature.Shape, err error) {
	if geometry == nil {
		return shapes, nil
	}
	kind := strings.ToLower(geometry.Type)
	depth, known := depths[kind]
	switch {
	case !known:
		return nil, fmt.Errorf("%s is not a type of geometry", textfile.Quote(geometry.Type))
	case depth < 0:
		for i := 0; i < len(geometry.Geometries) && err == nil; i++ {
			shapes, err = s.appendShapes(shapes, geometry.Geometries[i])
		}
		return shapes, err
	}
	s.text = geometry.Coordinates
	one := func() error {
		shape, err := s.shape(strings.TrimPrefix(kind, "multi"))
		shapes = append(shapes, shape)
		return err
	}
	switch {
	case len(bytes.Trim(s.text, "[] \t\r\n")) == 0 || string(s.text) == "null":
	case strings.HasPrefix(kind, "multi"):
		err = s.list(one)
	default:
		err = one()
	}
	if errors.Is(err, errNesting) {
		err = fmt.Errorf("the coordinates of a %s must be %s[x, y]%s", geometry.Type, strings.Repeat("[", depth), strings.Repeat(", ...]", depth))
	}
	return shapes, err
}

func (s *scanner) shape(kind string) (shape feature.Shape, err error) {
	addPath := func() error {
		var path []mgl64.Vec3
		err := s.list(func() error {
			p, err := s.position()
			path = append(path, p)
			return err
		})
		shape.Paths = append(shape.Paths, path)
		return err
	}
	switch kind {
	case "point":
		p, err := s.position()
		return feature.Shape{Kind: feature.Point, Paths: [][]mgl64.Vec3{{p}}}, err
	case "linestring":
		shape.Kind, err = feature.Line, addPath()
	default:
		shape.Kind, err = feature.Polygon, s.list(addPath)
	}
	return shape, err
}

var errNesting = errors.New("lists are nested wrongly")

// take passes over a character, if it comes next.
func (s *scanner) take(c byte) bool {
	for len(s.text) > 0 && s.text[0] <= ' ' {
		s.text = s.text[1:]
	}
	if len(s.text) == 0 || s.text[0] != c {
		return false
	}
	s.text = s.text[1:]
	return true
}

func (s *scanner) list(element func() error) error {
	if !s.take('[') {
		return errNesting
	}
	for ; !s.take(']'); s.take(',') {
		if err := element(); err != nil {
			return err
		}
	}
	return nil
}

// position reads x, y and perhaps z. What follows those, such as a time, is passed over.
func (s *scanner) position() (mgl64.Vec3, error) {
	if s.room--; s.room < 0 {
		return mgl64.Vec3{}, feature.ErrTooLarge
	}
	p, count := mgl64.Vec3{math.NaN(), math.NaN(), math.NaN()}, 0
	err := s.list(func() error {
		word, err := s.word()
		if count++; err != nil || count > 3 || word == "" || word == "null" {
			return err
		}
		value, isNumber := textfile.Number(word)
		if p[count-1] = value; !isNumber || isAmbiguous(word) {
			return fmt.Errorf("%s is not a plain number", textfile.Quote(word))
		}
		return nil
	})
	if err == nil && math.IsNaN(p[0]+p[1]) {
		err = errors.New("a position lacks its x or its y")
	}
	return p, err
}

// isAmbiguous reports whether a comma may part thousands as well as decimals.
func isAmbiguous(number string) bool {
	comma := strings.IndexByte(number, ',')
	return comma >= 0 && len(number)-comma == 4
}

// word returns a value that is not a list or an object, without its quotes.
func (s *scanner) word() (string, error) {
	quoted := s.take('"')
	ends := ",] \t\r\n[{"
	if quoted {
		ends = `"\`
	}
	end := bytes.IndexAny(s.text, ends)
	if end < 0 || quoted && s.text[end] != '"' || !quoted && end == 0 {
		return "", errNesting
	}
	word := string(bytes.TrimSpace(s.text[:end]))
	if s.text = s.text[end:]; quoted {
		s.take('"')
	}
	return word, nil
}
