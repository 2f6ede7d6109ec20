package obj

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/textfile"
)

// mtl is one entry of an MTL file.
type mtl struct {
	from                        string // the path of that file
	diffuse, specular, emissive mgl64.Vec3
	hasDiffuse                  bool
	exponent                    float64
	colorMap, alphaMap          textureMap
	texture                     *material.Texture
	loaded                      bool    // whether texture has been looked for
	opacity                     float64 // above 0 and below 1, or 0 for opaque
	hasDissolve                 bool
}

// library holds the materials of all MTL files of a model.
type library struct {
	job        *draft.Job
	materials  map[string]*mtl
	read       map[*draft.File]bool
	masked     map[[2]*image.NRGBA]*image.NRGBA
	incomplete bool // a file is missing, and that has been said
	garbled    bool // a name is not UTF-8
}

// readLibraries reads the files of some mtllib statements.
func readLibraries(job *draft.Job, statements []string) (*library, error) {
	l := &library{
		job: job, materials: map[string]*mtl{},
		read: map[*draft.File]bool{}, masked: map[[2]*image.NRGBA]*image.NRGBA{},
	}
	seen := map[string]bool{}
	for _, statement := range statements {
		if seen[statement] {
			continue
		}
		seen[statement] = true
		for _, name := range l.fileNames(statement) {
			if err := l.readFile(name); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

// fileNames splits a mtllib statement. It may be one name with spaces in it, or
// several, whose spaces are escaped or quoted.
func (l *library) fileNames(statement string) (names []string) {
	if _, err := l.job.Find(l.job.Path, statement); err == nil {
		return []string{statement}
	}
	const space = "\x00"
	parts := strings.Split(strings.ReplaceAll(uncommented(statement), `\ `, space), `"`)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], " ", space)
	}
	words := strings.Fields(strings.Join(parts, ""))
	for start, i := 0, 0; i < len(words); i++ {
		if i == len(words)-1 || strings.EqualFold(filepath.Ext(words[i]), ".mtl") {
			names = append(names, strings.ReplaceAll(strings.Join(words[start:i+1], " "), space, " "))
			start = i + 1
		}
	}
	return names
}

func (l *library) readFile(name string) error {
	file, err := l.job.Find(l.job.Path, name)
	if err == nil && l.read[file] {
		return nil
	}
	var text []byte
	if err == nil {
		l.read[file] = true
		if text = l.job.Text(file.Data); bytes.IndexByte(text[:min(len(text), 64)], 0) >= 0 {
			err = textfile.ErrNotText
		}
	}
	if _, limit := errors.AsType[draft.LimitError](err); limit {
		return fmt.Errorf("material library %s: %w", textfile.Quote(name), err)
	} else if err != nil {
		l.job.Warnf("Material library %s is left out: %v.", textfile.Quote(name), err)
		l.incomplete = true
		return nil
	}
	current, faulty := &mtl{}, false
	for in := newLines(text); in.next(); {
		if string(in.keyword) == "newmtl" {
			current = l.define(in.name(), file.Path)
		} else if err := l.property(current, in); err != nil && !faulty {
			faulty = true
			l.job.Warnf("Faulty lines of %s are ignored; the first is line %d, where %v.", textfile.Quote(name), in.number, err)
		}
	}
	return nil
}

func (l *library) define(name, from string) *mtl {
	m := &mtl{from: from}
	l.materials[name], l.garbled = m, l.garbled || !utf8.ValidString(name)
	if loose := looseName(name); l.materials[loose] == nil {
		l.materials[loose] = m
	}
	return m
}

// looseName is the key under which a material is found in spite of a comment or of letter case.
func looseName(name string) string { return "\n" + strings.ToLower(textfile.Name(uncommented(name))) }

// find returns the named material, or a plain one.
func (l *library) find(name string) *mtl {
	m := l.materials[name]
	if m == nil {
		m = l.materials[looseName(name)]
	}
	if m != nil {
		return m
	}
	if name != "" && name != "(null)" && !l.incomplete {
		l.incomplete = true
		l.job.Warnf("Materials that no library defines are drawn grey; the first is %s.", textfile.Quote(name))
		if l.garbled || !utf8.ValidString(name) {
			l.job.Warnf("The name of a material is %v.", textfile.ErrEncoding)
		}
	}
	return &mtl{}
}

func (l *library) property(m *mtl, in *lines) (err error) {
	var value mgl64.Vec3
	switch keyword := string(in.keyword); keyword {
	case "kd":
		err = l.triple(in, &m.diffuse)
		m.hasDiffuse = m.hasDiffuse || err == nil
	case "ks":
		err = l.triple(in, &m.specular)
	case "ke":
		err = l.triple(in, &m.emissive)
	case "ns":
		if err = l.triple(in, &value); err == nil {
			m.exponent = max(value[0], 0)
		}
	case "d", "tr":
		// Exporters disagree on which end is clear, and 0 and 1 are both used for opaque.
		valid := l.triple(in, &value) == nil && value[0] > 0 && value[0] < 1
		if keyword == "d" {
			if m.opacity, m.hasDissolve = 0, true; valid {
				m.opacity = value[0]
			}
		} else if valid && !m.hasDissolve {
			m.opacity = 1 - value[0]
		}
	case "map_kd":
		m.colorMap = parseTextureMap(in.name())
	case "map_d":
		m.alphaMap = parseTextureMap(in.name())
	default:
		if strings.HasPrefix(keyword, "map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" || keyword == "refl" {
			l.job.Warn("Textures other than map_Kd and map_d are ignored.")
		}
	}
	return err
}

// triple reads three numbers, or one that stands for all three. On an error it changes nothing.
func (l *library) triple(in *lines, into *mgl64.Vec3) (err error) {
	var v mgl64.Vec3
	words := in.fields()
	if len(words) == 0 || len(words) == 2 {
		return errors.New("a number is missing")
	}
	for i := range v {
		word := words[min(i, len(words)-1)]
		if v[i], err = number(word, l.job); err != nil {
			return errors.New(textfile.Quote(string(word)) + " is not a number")
		}
	}
	*into = v
	return nil
}

// surface returns how a mesh with the given material and attributes is drawn.
// OBJ has no rule on winding, so both sides are.
func (l *library) surface(m *mtl, hasUVs, hasColors bool) (draft.Surface, error) {
	made := material.Material{DoubleSided: true}
	if hasUVs {
		if err := l.loadTexture(m); err != nil {
			return draft.Surface{}, err
		}
		if made.Texture = m.texture; made.Texture != nil && m.alphaMap.name != "" {
			made.Cutoff = 0.5
		}
	}
	diffuse, painted := m.diffuse, hasColors || made.Texture != nil
	// Exporters write a black Kd where a texture gives the colour.
	if !m.hasDiffuse || diffuse == (mgl64.Vec3{}) && (painted || m.colorMap.name != "") {
		if diffuse = (mgl64.Vec3{1, 1, 1}); !painted {
			diffuse = diffuse.Mul(0.8)
		}
	}
	if glow := brightest(m.emissive); glow > brightest(diffuse) && glow > 0 {
		diffuse, made.Glow = m.emissive.Mul(1/max(glow, 1)), float32(max(glow, 1))
	} else if glow > 0 {
		made.Glow = float32(glow / brightest(diffuse))
	}
	color := opaque(diffuse)
	if m.opacity > 0 {
		color.A, made.Blend, made.Cutoff = max(draft.Byte(m.opacity), 1), true, 0
	}
	if brightest(m.specular) > 0 {
		made.Gloss = float32(draft.Unit(math.Sqrt(m.exponent / 1000)))
	}
	return draft.Surface{Material: made, Color: color}, nil
}

func brightest(c mgl64.Vec3) float64 { return max(c[0], c[1], c[2]) }
