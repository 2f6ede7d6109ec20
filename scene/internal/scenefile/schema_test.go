package scenefile_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"example.com/farplane/assets"
)

// schemaVerdict validates YAML against the published schema with a library that knows nothing of the reader.
func schemaVerdict(t *testing.T) func(text []byte) error {
	schema, err := jsonschema.NewCompiler().Compile("../../../docs/scene.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text []byte) error {
		var document any
		if err := yaml.Unmarshal(text, &document); err != nil {
			t.Fatalf("%.200q: %v", text, err)
		}
		return schema.Validate(document)
	}
}

func TestFileSchemaTakesWhatTheReaderTakes(t *testing.T) {
	validate := schemaVerdict(t)
	for _, name := range assets.Scenes() {
		text, _ := assets.Scene(name)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	paths, _ := filepath.Glob("../../../cmd/viewer/testdata/v*/*.[yj][as][mo][ln]")
	if len(paths) == 0 {
		t.Error("no fixture was found")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err := cmp.Or(err, validate(text)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	if err := validate([]byte(yardFile)); err != nil {
		t.Error(err)
	}
}

func TestFileSchemaRefusesWhatTheReaderRefuses(t *testing.T) {
	validate := schemaVerdict(t)
	for _, r := range refusedByShape {
		if validate([]byte(r.text)) == nil {
			t.Errorf("the schema takes %q", r.text)
		}
	}
}
