package scene

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/farplane/assets"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

var updateFileDocs = flag.Bool("update", false, "write the scene file's schema and key tables in docs")

const (
	schemaPath  = "../docs/scene.schema.json"
	guidePath   = "../docs/scene-file.md"
	tablesStart = "<!-- What follows is made from the reader: go test ./scene -run TestFileDocs -update -->\n"
)

func sceneSchema() strict.Schema {
	return scenefile.Schema(keysOf(features()))
}

func TestFileDocsAreUpToDate(t *testing.T) {
	schema, err := json.MarshalIndent(sceneSchema(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	guide, err := os.ReadFile(guidePath)
	prose, _, marked := strings.Cut(strings.ReplaceAll(string(guide), "\r\n", "\n"), tablesStart)
	if err != nil || !marked {
		t.Fatalf("%s lacks the line that the tables follow: %v", guidePath, err)
	}
	for path, want := range map[string]string{schemaPath: string(schema) + "\n", guidePath: prose + tablesStart + keyTables(sceneSchema())} {
		if *updateFileDocs {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of date; run go test ./scene -run TestFileDocs -update", path)
		}
	}
}

func schemaDefName(s strict.Schema) string { return strings.TrimPrefix(s.Ref, "#/$defs/") }

// keyTables writes a table for each group of keys, in the order in which a reader meets them.
func keyTables(schema strict.Schema) string {
	var text strings.Builder
	groups := []string{schemaDefName(schema)}
	for i := 0; i < len(groups); i++ {
		group := schema.Defs[groups[i]]
		fmt.Fprintf(&text, "\n### %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", groups[i])
		for _, key := range group.Order {
			property := group.Properties[key]
			value := valueInWords(schema, property, func(name string) {
				if !slices.Contains(groups, name) {
					groups = append(groups, name)
				}
			})
			if slices.Contains(group.Required, key) {
				value += "; required"
			}
			fmt.Fprintf(&text, "| `%s` | %s | %s |\n", key, value, strings.ReplaceAll(property.Description, "|", `\|`))
		}
	}
	return text.String()
}

func valueInWords(schema, s strict.Schema, met func(group string)) (words string) {
	switch name := schemaDefName(s); {
	case name != "" && schema.Defs[name].Type == "object":
		met(name)
		words = fmt.Sprintf("[%s](#%s)", name, strings.ToLower(name))
	case name != "":
		var renamed bool
		if words, renamed = map[string]string{"hexColor": "colour", "backdrop": "colour or `sky`", "seconds": "time", "clipName": "clip", "solid": "true, false or `mesh`"}[name]; !renamed {
			words = name
		}
	case s.Named != nil:
		words = "names with values"
	case s.AnyOf != nil && s.AnyOf[1].AnyOf != nil: // keys, or the value of one
		words = valueInWords(schema, s.AnyOf[0], met) + ", or its " + valueInWords(schema, s.AnyOf[1].AnyOf[0], met)
	case s.AnyOf != nil:
		words = "1 or " + valueInWords(schema, s.AnyOf[1], met)
	case s.MaxItems > 0:
		words = fmt.Sprintf("%d × %s", s.MaxItems, valueInWords(schema, *s.Items, met))
	case s.Items != nil:
		words = "list of " + valueInWords(schema, *s.Items, met)
	case s.Enum != nil:
		words = "`" + strings.Join(s.Enum, "`, `") + "`"
	default:
		words = map[string]string{"string": "text", "boolean": "true or false", "integer": "whole number", "number": "number"}[s.Type]
	}
	for i, limit := range []*float64{s.Minimum, s.ExclusiveMinimum, s.Maximum, s.ExclusiveMaximum} {
		if limit != nil {
			words += fmt.Sprintf(" %c\u00a0%s", []rune("≥>≤<")[i], strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprint(*limit)))
		}
	}
	return words
}

func TestFileNamesEveryPatternAndDescribesEveryKey(t *testing.T) {
	schema := sceneSchema()
	if got := slices.Sorted(slices.Values(schema.Defs["object"].Properties["texture"].Enum)); !slices.Equal(got, assets.Patterns()) {
		t.Errorf("texture takes %v, and the patterns are %v", got, assets.Patterns())
	}
	for name, group := range schema.Defs {
		if len(group.Order) != len(group.Properties) {
			t.Errorf("%s has a key twice among %v", name, group.Order)
		}
		for key, property := range group.Properties {
			if !strings.HasSuffix(property.Description, ".") {
				t.Errorf("%s of %s is described as %q", key, name, property.Description)
			}
		}
	}
}

// A key is released once a fixture has it, and from then on every release must read it.
func TestFileFixturesUseEveryKey(t *testing.T) {
	schema, used := sceneSchema(), map[string]bool{}
	var visit func(s strict.Schema, value any)
	visit = func(s strict.Schema, value any) {
		switch value := value.(type) {
		case map[string]any:
			if s.AnyOf != nil {
				s = s.AnyOf[0]
			}
			for key, inner := range value {
				used[schemaDefName(s)+": "+key] = true
				visit(schema.Defs[schemaDefName(s)].Properties[key], inner)
			}
		case []any:
			for _, item := range value {
				visit(*cmp.Or(s.Items, &s), item)
			}
		}
	}
	paths, _ := filepath.Glob("../cmd/viewer/testdata/v*/*.[yj][as][mo][ln]")
	for _, path := range paths {
		var document any
		text, err := os.ReadFile(path)
		if err := cmp.Or(err, yaml.Unmarshal(text, &document)); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		visit(schema, document)
	}
	for name, group := range schema.Defs {
		for _, key := range group.Order {
			if !used[name+": "+key] {
				t.Errorf("no scene file in cmd/viewer/testdata has %s: %s; add one that does", name, key)
			}
		}
	}
}
