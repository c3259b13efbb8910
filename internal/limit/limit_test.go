package limit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"
)

func TestEveryLimitIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"limit.go", "languages.go"} {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && !strings.Contains(string(page), "`"+spec.Names[0].Name+"`") {
				t.Errorf("docs/limits.md lacks %s", spec.Names[0].Name)
			}
		}
	}
}
