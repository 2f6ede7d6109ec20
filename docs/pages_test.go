// Package docs has only tests, which hold the manual to the product.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// page is a file of the manual.
type page struct {
	path   string
	prose  string // the page with its blocks of code blanked, line for line
	blocks []block
}

// block is a fenced block of code.
type block struct {
	place          string // the page and the line
	language, text string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readText(path string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n")
}

func manual(t *testing.T) (pages []page) {
	t.Helper()
	for _, path := range append(must(filepath.Glob("../*.md")), must(filepath.Glob("*.md"))...) {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	p := page{path: path}
	var open *block
	var indent string
	for i, line := range strings.Split(readText(path), "\n") {
		before, language, fence := strings.Cut(line, "```")
		switch fence = fence && strings.TrimSpace(before) == ""; {
		case fence && open == nil:
			open, indent = &block{place: path + ":" + strconv.Itoa(i+1), language: strings.TrimSpace(language)}, before
		case fence:
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.text += strings.TrimPrefix(line, indent) + "\n"
		default:
			p.prose += line
		}
		p.prose += "\n"
	}
	if open != nil {
		t.Errorf("%s: the block is never closed", open.place)
	}
	return p
}

func (p page) blocksIn(language string) (found []block) {
	for _, b := range p.blocks {
		if b.language == language {
			found = append(found, b)
		}
	}
	return found
}

// A block under another name would escape the tests.
func TestBlocksAreInKnownLanguages(t *testing.T) {
	for _, p := range manual(t) {
		for _, b := range p.blocks {
			if !regexp.MustCompile(`^(go|yaml|sh|text|json|csv|glsl|mermaid|)$`).MatchString(b.language) {
				t.Errorf("%s: mark the block as go, yaml, sh or text, not %s", b.place, b.language)
			}
		}
	}
}
