package render

import (
	"fmt"
	"regexp"
	"strings"
)

// Mesa's software driver fetches and bounds-checks each float of each uniform again
// for every eight pixels, which costs more than all of a shader's arithmetic. A flat
// input costs it next to nothing. So for that driver alone, the vertex stage reads
// the fragment stage's uniforms and hands them on. The picture is the same.

const relayedTypes = `(?:float|int|i?vec[234]|mat[234])`

var (
	looseUniform = regexp.MustCompile(`(?m)^uniform (` + relayedTypes + `) (\w+);`)
	frameBlockAt = regexp.MustCompile(`(?s)layout\(std140\) uniform Frame \{.*?\n\};`)
	blockMember  = regexp.MustCompile(`(?m)^ +(` + relayedTypes + `) (\w+);`)
)

// relayed rewrites two stages so that the fragment stage has no uniforms but samplers, arrays and booleans.
func relayed(vertex, fragment string) (string, string) {
	var declare, assign strings.Builder
	relay := func(declaration []string) string {
		kind, name := declaration[1], declaration[2]
		fmt.Fprintf(&declare, "flat out %s %sRelayed;\n", kind, name)
		fmt.Fprintf(&assign, "    %sRelayed = %s;\n", name, name)
		return fmt.Sprintf("flat in %s %sRelayed;\n#define %s %[2]sRelayed\n", kind, name, name)
	}
	fragment = looseUniform.ReplaceAllStringFunc(fragment, func(line string) string {
		if !strings.Contains(vertex, line) {
			declare.WriteString(line + "\n")
		}
		return relay(looseUniform.FindStringSubmatch(line))
	})
	fragment = frameBlockAt.ReplaceAllStringFunc(fragment, func(block string) (inputs string) {
		if !strings.Contains(vertex, block) {
			declare.WriteString(block + "\n")
		}
		for _, member := range blockMember.FindAllStringSubmatch(block, -1) {
			inputs += relay(member)
		}
		return inputs
	})
	vertex = strings.Replace(vertex, "void main()", "void ownMain()", 1)
	return vertex + declare.String() + "void main() {\n    ownMain();\n" + assign.String() + "}\n", fragment
}
