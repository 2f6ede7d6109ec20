// Package glsl works on the text of shaders: it expands includes, finds uniforms, and joins a user's code to ours.
package glsl

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const versionLine = "#version 410 core\n"

// Shader is the whole text of one shader stage.
type Shader struct {
	Text   string
	folder fs.FS    // of the files that it may include
	files  []string // by the source numbers that Text's #line directives use
	places []string // the file and line of each line of Text, once it has no #line directives
}

// Load returns a shader with its #include lines expanded, its comments removed and
// the given names defined. Each file is included once, however often it is asked for.
func Load(folder fs.FS, name string, defines ...string) (Shader, error) {
	var text strings.Builder
	text.WriteString(versionLine)
	for _, define := range defines {
		fmt.Fprintf(&text, "#define %s\n", define)
	}
	s := Shader{folder: folder}
	if err := s.expand(&text, name); err != nil {
		return Shader{}, err
	}
	s.Text = text.String()
	return s, nil
}

func (s *Shader) expand(text *strings.Builder, name string) error {
	if slices.Contains(s.files, name) {
		return nil
	}
	source, err := fs.ReadFile(s.folder, name)
	if err != nil {
		return fmt.Errorf("shaders: %w", err)
	}
	number := len(s.files)
	s.files = append(s.files, name)
	fmt.Fprintf(text, "#line 1 %d\n", number)
	for i, line := range strings.Split(string(source), "\n") {
		line, _, _ = strings.Cut(line, "//") // GLSL 4.10 allows neither quotes nor UTF-8, even in a comment
		included, found := strings.CutPrefix(strings.TrimSpace(line), "#include ")
		if !found {
			text.WriteString(line + "\n")
			continue
		}
		if err := s.expand(text, strings.Trim(included, `"`)); err != nil {
			return err
		}
		fmt.Fprintf(text, "#line %d %d\n", i+2, number)
	}
	return nil
}

// WithoutLineDirectives returns the shader with those lines blank, and an Explain that needs
// none. Mesa leaves the file's number out of most of its messages, so they would name the wrong file.
func (s Shader) WithoutLineDirectives() Shader {
	lines := strings.Split(s.Text, "\n")
	s.places = make([]string, len(lines))
	file, line := 0, 1
	for i, text := range lines {
		s.places[i] = s.files[file] + ":" + strconv.Itoa(line)
		line++
		if part := lineDirective.FindStringSubmatch(text); part != nil {
			line, _ = strconv.Atoi(part[1])
			file, _ = strconv.Atoi(part[2])
			file, lines[i] = min(file, len(s.files)-1), ""
		}
	}
	s.Text = strings.Join(lines, "\n")
	return s
}

var lineDirective = regexp.MustCompile(`^#line (\d{1,9}) (\d{1,9})$`)

// logPlace matches how Mesa and glslang ("2:14") and NVIDIA ("2(14)") name a line.
var logPlace = regexp.MustCompile(`(?m)^((?:ERROR: |WARNING: )?)(\d+)(?::(\d+)|\((\d+)\))`)

// Explain rewrites the places in a compiler's log as file names and lines.
func (s Shader) Explain(log string) string {
	return logPlace.ReplaceAllStringFunc(log, func(place string) string {
		part := logPlace.FindStringSubmatch(place)
		if line, err := strconv.Atoi(part[3] + part[4]); err == nil && line >= 1 && line <= len(s.places) {
			return part[1] + s.places[line-1]
		}
		number, err := strconv.Atoi(part[2])
		if err != nil || number >= len(s.files) {
			return place
		}
		return part[1] + s.files[number] + ":" + part[3] + part[4]
	})
}
