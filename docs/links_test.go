package docs

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link       = regexp.MustCompile(`\]\(([^)\s]*)|^\[[^\]]+\]: +(\S+)|(?:src|href)="([^"]*)"`)
	inlineCode = regexp.MustCompile("`[^`]*`")
	heading    = regexp.MustCompile(`(?m)^#+ +(.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func (p page) anchors() (slugs []string) {
	for _, h := range heading.FindAllStringSubmatch(p.prose, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return slugs
}

func TestRelativeLinksResolve(t *testing.T) {
	checked := 0
	for _, p := range manual(t) {
		for i, line := range strings.Split(p.prose, "\n") {
			for _, found := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(line, ""), -1) {
				if fault := brokenLink(t, p, found[1]+found[2]+found[3]); fault != "" {
					t.Errorf("%s:%d: %s", p.path, i+1, fault)
				}
				checked++
			}
		}
	}
	if checked == 0 {
		t.Error("no link was found")
	}
}

func brokenLink(t *testing.T, from page, text string) (fault string) {
	target, err := url.Parse(text)
	switch {
	case err != nil || text == "":
		return "the link (" + text + ") is malformed"
	case target.IsAbs():
		return ""
	}
	path := from.path
	if target.Path != "" {
		path = filepath.Join(filepath.Dir(from.path), filepath.FromSlash(target.Path))
	}
	if _, err := os.Stat(path); err != nil {
		return text + " does not exist"
	}
	if target.Fragment != "" && strings.HasSuffix(path, ".md") && !slices.Contains(readPage(t, path).anchors(), target.Fragment) {
		return text + " names no heading"
	}
	return ""
}

// Comments and messages in the code send readers to pages of the manual.
func TestPagesNamedInCodeExist(t *testing.T) {
	named, checked := regexp.MustCompile(`docs/[\w-]+\.md(#[\w-]+)?`), 0
	source := regexp.MustCompile(`(\.(go|glsl|vert|frag|yaml|html)|Makefile|/\.ci/[\w-]+)$`)
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !source.MatchString(filepath.ToSlash(path)) {
			return err
		}
		for _, name := range named.FindAllString(readText(path), -1) {
			if fault := brokenLink(t, page{path: "../README.md"}, name); fault != "" {
				t.Errorf("%s: %s", path, fault)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("%d names were checked: %v", checked, err)
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := readText("../README.md")
	for _, name := range must(filepath.Glob("*.md")) {
		if !strings.Contains(readme, "](docs/"+name+")") {
			t.Errorf("README.md has no link to docs/%s", name)
		}
	}
}
