package load

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/strict"
)

// withoutSecrets parses a scene file and writes it out again, with no comments, and with a public name for
// each address. Its anchors and its order stay, since a save knows an object by its place among them.
func withoutSecrets(text []byte) ([]byte, error) {
	root, err := strict.Parse(text)
	if err != nil {
		return nil, err
	}
	var addresses []string
	visit(root, func(n *yaml.Node) {
		for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
			if key := valueOf(n.Content[i]); key == "model" || key == "$schema" {
				addresses = append(addresses, valueOf(n.Content[i+1]))
			}
		}
	})
	names := fileformat.PublicNames(addresses...)
	var pairs []string
	for _, address := range slices.SortedFunc(maps.Keys(names), func(a, b string) int { return len(b) - len(a) }) { // one may start with another
		pairs = append(pairs, address, names[address])
	}
	public := strings.NewReplacer(pairs...)
	visit(root, func(n *yaml.Node) {
		if n.HeadComment, n.LineComment, n.FootComment = "", "", ""; n.Kind != yaml.ScalarNode {
			return
		}
		if n.Value = public.Replace(n.Value); n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || strings.Contains(n.Value, "\n") {
			n.Style = yaml.DoubleQuotedStyle // the library does not write every block of lines back as it was
		}
	})

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(root), encoder.Close()); err != nil {
		return nil, err
	}
	if _, err := strict.Parse(out.Bytes()); err != nil {
		return nil, fmt.Errorf("the scene would not load from a save: %w", err)
	}
	return out.Bytes(), nil
}

// visit goes through a node and all in it. It does not follow aliases.
func visit(n *yaml.Node, f func(*yaml.Node)) {
	f(n)
	for _, child := range n.Content {
		visit(child, f)
	}
}

func valueOf(n *yaml.Node) string { return cmp.Or(n.Alias, n).Value }
