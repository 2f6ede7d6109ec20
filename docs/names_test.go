package docs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// declarations holds the names that each public package declares, and the fields and methods of each type.
// Packages or types that have the same name share an entry.
type declarations map[string]map[string]bool

func (d declarations) add(owner string, names ...*ast.Ident) {
	if d[owner] == nil {
		d[owner] = map[string]bool{}
	}
	for _, name := range names {
		d[owner][name.Name] = true
	}
}

func (d declarations) addFile(file *ast.File, public bool) {
	pkg := file.Name.Name
	if !public {
		pkg = ""
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				d.add(pkg, node.Name)
			} else if owner := typeName(node.Recv.List[0].Type); token.IsExported(owner) { // in prose, any other word is a variable
				d.add(owner, node.Name)
			}
			return false
		case *ast.ValueSpec:
			d.add(pkg, node.Names...)
		case *ast.TypeSpec:
			d.add(pkg, node.Name)
			ast.Inspect(node.Type, func(inner ast.Node) bool {
				if field, ok := inner.(*ast.Field); ok && node.Name.IsExported() {
					d.add(node.Name.Name, field.Names...)
				}
				return true
			})
		}
		return true
	})
}

// typeName returns the T of a receiver such as *T[K].
func typeName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func readDeclarations(t *testing.T) declarations {
	t.Helper()
	d, files := declarations{}, token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			d.addFile(file, !strings.Contains(filepath.ToSlash(path), "/internal/"))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// The prose names much of the API, as in `scene.Load` and `World.Step`, and no compiler sees that.
func TestGoNamesInProseExist(t *testing.T) {
	declared, checked := readDeclarations(t), 0
	qualified := regexp.MustCompile("`(\\w+(?:\\.[A-Z]\\w*)+)[`(]")
	for _, p := range manual(t) {
		if strings.HasSuffix(p.path, "CHANGELOG.md") { // it names what is gone
			continue
		}
		for _, found := range qualified.FindAllStringSubmatch(p.prose, -1) {
			names := strings.Split(found[1], ".")
			if declared[names[0]] == nil && !token.IsExported(names[0]) {
				continue // a variable, or a package of another module
			}
			checked++
			if !declared[names[0]][names[1]] {
				t.Errorf("%s: %s has no %s", p.path, names[0], names[1])
			}
		}
	}
	if checked == 0 {
		t.Error("no name was found")
	}
}
