package sourcetest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"testing"

	"example.com/farplane/internal/must"
)

// called returns the name of the function or method that an expression calls, and what it is selected from.
func called(e ast.Node) (name string, from ast.Expr) {
	if call, is := e.(*ast.CallExpr); is {
		switch f := call.Fun.(type) {
		case *ast.SelectorExpr:
			return f.Sel.Name, f.X
		case *ast.Ident:
			return f.Name, nil
		}
	}
	return "", nil
}

// distances is the names that a function has given to distances.
type distances map[string]bool

// holds reports whether an expression is made from Abs(x), Hypot(x, y), a.Sub(b).Len() or one of the names.
func (d distances) holds(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return d[e.Name]
	case *ast.BinaryExpr:
		return slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, e.Op) && (d.holds(e.X) || d.holds(e.Y))
	case *ast.CallExpr:
		name, from := called(e)
		inner, _ := called(from)
		return name == "Abs" || name == "Hypot" || name == "Len" && inner == "Sub" ||
			(name == "max" || name == "float64") && slices.ContainsFunc(e.Args, d.holds)
	}
	return false
}

// passingOnNaN returns the comparisons of a distance with > or >=, but for those that are negated.
func passingOnNaN(file *ast.File) (found []*ast.BinaryExpr) {
	var named distances
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			named = distances{}
		case *ast.UnaryExpr:
			return n.Op != token.NOT
		case *ast.AssignStmt:
			for i, value := range n.Rhs {
				if name, is := n.Lhs[i].(*ast.Ident); is && named != nil && (n.Tok == token.DEFINE || named.holds(value)) {
					named[name.Name] = named.holds(value)
				}
			}
		case *ast.BinaryExpr:
			if (n.Op == token.GTR || n.Op == token.GEQ) && named.holds(n.X) {
				found = append(found, n)
			}
		}
		return true
	})
	return found
}

func TestNoToleranceInATestPassesOnNaN(t *testing.T) {
	positions, files := parseModule(t, regexp.MustCompile(`_test\.go$|internal/\w+test/`).MatchString)
	for path, file := range files {
		for _, e := range passingOnNaN(file) {
			t.Errorf("%s:%d: this is false for NaN; use must.Differ, or write !(distance <= tolerance)", path, positions.Position(e.Pos()).Line)
		}
	}
}

func TestTheFormsThatPassOnNaN(t *testing.T) {
	for code, want := range map[string]int{
		"if math.Abs(a-b) > 1 || a.Sub(b).Len() >= 1 {}":               2,
		"if miss := math.Abs(a-b) / b; miss > 1 {}":                    1,
		"worst = max(worst, a.Sub(b).Len()); if worst > 1 {}":          1,
		"if !(math.Abs(a-b) <= 1) || !(a.Sub(b).Len() > 1) {}":         0,
		"n := math.Abs(a); if n := len(b); n > 1 || text.Len() > 0 {}": 0,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func f() {"+code+"}", parser.SkipObjectResolution)
		if must.OK(t, err); len(passingOnNaN(file)) != want {
			t.Errorf("%s: found %d, want %d", code, len(passingOnNaN(file)), want)
		}
	}
}
