package glsl

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Custom is the GLSL of a user's material.
type Custom struct {
	Name, Code    string  // the code has no comments
	Period, Cycle float64 // after which world coordinates and time wrap
}

var (
	// globalName matches the declarations of our own files, which start a line unless they are in a block.
	globalName   = regexp.MustCompile(`(?m)^[A-Za-z][\w()=, ]*? (\w+)(?:\[\w*\])?(?:[;(]| [={])`)
	uniformBlock = regexp.MustCompile(`(?s)uniform \w+ \{.*?\n\}`)
	memberName   = regexp.MustCompile(`(\w+)(?:\[\w*\])?;`)
	macroName    = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)`)
	ownVersion   = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version.*`)
	fragmentOnly = strings.NewReplacer("gl_FragCoord", "vec4(1.0)", "gl_FrontFacing", "true", "gl_PointCoord", "vec2(0.5)")
)

// CustomSuffix is added to each name in a user's code that our own shaders also declare.
const CustomSuffix = "_custom"

// Insert puts the code at the start of each stage that is built to call it, between
// custom_api.glsl and custom_call.glsl. Neither side sees the other's macros or global
// names, so a name that is added to our shaders breaks no user's. It returns the names
// that get [CustomSuffix].
func (c Custom) Insert(vertex, fragment *Shader) (renamed []string, err error) {
	code := ownVersion.ReplaceAllString(c.Code, "")
	macros := captures(macroName, code)
	renamed = slices.DeleteFunc(globalNames(vertex.Text+fragment.Text), func(name string) bool { return slices.Contains(macros, name) })
	for _, stage := range [...]struct {
		*Shader
		feature, prefix, code string
	}{
		{vertex, "CUSTOM_VERTEX", "#define VERTEX_STAGE\n", fragmentOnly.Replace(code)},
		{fragment, "CUSTOM_SURFACE", "", code},
	} {
		var text strings.Builder
		fmt.Fprintf(&text, "%s%sconst float worldPeriod = %.9e, timeCycle = %.9e;\n", versionLine, stage.prefix, c.Period, c.Cycle)
		if strings.Contains(stage.Text, "#define "+stage.feature+"\n") {
			if err := stage.wrap(&text, c.Name, stage.code, renamed); err != nil {
				return nil, err
			}
		}
		stage.Text = text.String() + strings.TrimPrefix(stage.Text, versionLine)
	}
	return renamed, nil
}

func (s *Shader) wrap(text *strings.Builder, name, code string, renamed []string) error {
	for _, name := range renamed {
		fmt.Fprintf(text, "#define %s %[1]s%s\n", name, CustomSuffix)
	}
	start := text.Len()
	if err := s.expand(text, "custom_api.glsl"); err != nil {
		return err
	}
	fmt.Fprintf(text, "#line 1 %d\n%s\n", len(s.files), code)
	s.files = append(s.files, name)
	undefine(text, captures(macroName, text.String()[start:]))
	err := s.expand(text, "custom_call.glsl")
	undefine(text, renamed)
	return err
}

func undefine(text *strings.Builder, macros []string) {
	for _, name := range macros {
		fmt.Fprintf(text, "#undef %s\n", name)
	}
}

func captures(pattern *regexp.Regexp, text string) (all []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func globalNames(text string) []string {
	names := captures(globalName, text)
	for _, block := range uniformBlock.FindAllString(text, -1) {
		names = append(names, captures(memberName, block)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
