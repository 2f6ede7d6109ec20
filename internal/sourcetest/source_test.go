package sourcetest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

const moduleRoot = "../.."

// parseModule parses the Go files whose paths, from the module's root, are wanted.
func parseModule(t *testing.T, wanted func(path string) bool) (*token.FileSet, map[string]*ast.File) {
	positions, files := token.NewFileSet(), map[string]*ast.File{}
	must.OK(t, fs.WalkDir(os.DirFS(moduleRoot), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case entry.IsDir() && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && wanted(path):
			files[path], err = parser.ParseFile(positions, filepath.Join(moduleRoot, path), nil, parser.SkipObjectResolution)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatal("no file was found")
	}
	return positions, files
}
