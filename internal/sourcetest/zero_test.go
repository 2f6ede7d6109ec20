package sourcetest

import (
	"fmt"
	"go/ast"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

// listOfTypes returns a Go file with a pointer to the zero value of every exported type of the public packages.
func listOfTypes(t *testing.T) string {
	private := regexp.MustCompile(`(^|/)(internal|cmd|docs)/|_test\.go$`)
	_, files := parseModule(t, func(path string) bool { return !private.MatchString(path) })
	imports, values := map[string]bool{}, map[string]bool{}
	for name, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			if spec, is := n.(*ast.TypeSpec); is && spec.Name.IsExported() {
				folder, arguments := path.Dir(name), ""
				if count := spec.TypeParams.NumFields(); count > 0 {
					arguments = "[" + strings.Repeat("int,", count) + "]"
				}
				alias := strings.ReplaceAll(folder, "/", "_")
				imports[fmt.Sprintf("import %s %q\n", alias, "example.com/farplane/"+folder)] = true
				values[fmt.Sprintf("new(%s.%s%s),\n", alias, spec.Name, arguments)] = true
			}
			_, inFunction := n.(*ast.FuncDecl)
			return !inFunction
		})
	}
	lines := func(set map[string]bool) string { return strings.Join(slices.Sorted(maps.Keys(set)), "") }
	return "package main\n" + lines(imports) + "var values = []any{\n" + lines(values) + "}\n"
}

// Go cannot list a package's types at run time, so this builds testdata/zero.go with a list of them.
func TestNoMethodOfAZeroValuePanics(t *testing.T) {
	caller, err := os.ReadFile("testdata/zero.go")
	folder := t.TempDir()
	main, list, program := filepath.Join(folder, "main.go"), filepath.Join(folder, "list.go"), filepath.Join(folder, "zero.exe")
	must.OK(t, err, os.WriteFile(main, caller, 0o600), os.WriteFile(list, []byte(listOfTypes(t)), 0o600))
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, main, list).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	run := exec.CommandContext(t.Context(), program)
	run.Dir = folder
	out, err := run.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Error(err)
	}
}
