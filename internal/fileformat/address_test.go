package fileformat

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestPublicNamesAreDistinctKeylessAndLeadBack(t *testing.T) {
	for _, urls := range [][]string{
		{"https://h/t.json?key=SECRET"},
		{"https://h/t.json?id=1&key=SECRET", "https://h/t.json?key=SECRET&id=2", "https://h/t.json?key=SECRET", "https://h/u.json?key=SECRET"},
		{"https://h/t.json?SECRET1==", "https://h/t.json?SECRET2==", "https://h/t.json"},
		{"https://SECRET1:SECRET@h/t.json", "https://SECRET2:SECRET@h/t.json"},
		{"https://h/{z}/{x}/{y}?a=SECRET#terrarium", "https://h/{z}/{x}/{y}?b=SECRET#credit=A, B"},
		{"https://h/t?z={z}&at=SECRET/{x}/{y}#maxzoom=3"},
	} {
		names := PublicNames(urls...)
		if distinct := slices.Compact(slices.Sorted(maps.Values(names))); len(distinct) != len(urls) {
			t.Errorf("%q are called %q", urls, distinct)
		}
		reversed := slices.Clone(urls)
		slices.Reverse(reversed)
		for url, name := range names {
			if whole, err := WholeAddress(name, reversed); strings.Contains(name, "SECRET") || whole != url || err != nil {
				t.Errorf("%s is called %s, which leads to %s (%v)", url, name, whole, err)
			}
			if again := PublicNames(slices.Collect(maps.Values(names))...)[name]; again != name {
				t.Errorf("%s is saved as %s", name, again)
			}
		}
	}
}

func TestPublicNamesOutlastTheirKey(t *testing.T) {
	if name := PublicNames("https://h/t.json?key=OLD")["https://h/t.json?key=OLD"]; name != "https://h/t.json" || CheckWhole(name) != nil {
		t.Errorf("a lone URL is called %s", name)
	}
	name := PublicNames("https://h/t?id=1&key=OLD", "https://h/t?id=2&key=OLD")["https://h/t?id=2&key=OLD"]
	renewed := []string{"https://h/t?id=1&key=NEW", "https://h/t?id=2&key=NEW"}
	if whole, err := WholeAddress(name, renewed); whole != renewed[1] || err != nil {
		t.Errorf("with a new key, %s leads to %s (%v)", name, whole, err)
	}
	if whole, _ := WholeAddress(name, renewed[:1]); whole != name || CheckWhole(whole) == nil {
		t.Errorf("given only the other URL, %s leads to %s", name, whole)
	}
	if whole, err := WholeAddress("https://h/t", renewed); err == nil || strings.Contains(err.Error(), "NEW") {
		t.Errorf("a name that fits both leads to %s (%v)", whole, err)
	}
}

func TestURLWithoutScheme(t *testing.T) {
	for path, want := range map[string]string{
		"example.com/a/tileset.json?key=SECRET": "example.com/a/tileset.json", "localhost:80/t.json?SECRET": "localhost:80/t.json",
		"server/{z}/{x}/{y}.png?k=SECRET#terrarium": "server/{z}/{x}/{y}.png", "{s}.example.com/t?SECRET": "{s}.example.com/t",
		"me:SECRET@example.com/t.json": "example.com/t.json", "https:/me:SECRET@example.com/t": "https:/example.com/t",
		"https//example.com/t?key=SECRET": "https//example.com/t", "//example.com?SECRET": "//example.com",
		"what?.glb": "", "tiles/{z}/{x}/{y}@2x.png#credit=a?b=c": "", `C:\me@work\a.glb`: "", "C:/me@work/a.glb": "", "https://example.com/t?key=K": "",
	} {
		if got, found := WithoutScheme(path); got != want || found != (want != "") {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}
	if t.Chdir(t.TempDir()); runtime.GOOS != "windows" { // as wget names its files
		if err := os.WriteFile("t.json?v=1", nil, 0o600); err != nil || CheckScheme("t.json?v=1") != nil {
			t.Errorf("a file with such a name is refused (%v)", err)
		}
	}
}

func TestFillSubdomain(t *testing.T) {
	for template, want := range map[string]string{
		"https://{s}.h/{z}/{-y}": "https://a.h/{z}/{-y}", "https://t{1-4}.h/": "https://t1.h/", "https://{switch:e,f}.h/": "https://e.h/",
		"https://mt{s}.h/#maxzoom=3,subdomain=0": "https://mt0.h/#maxzoom=3,subdomain=0",
	} {
		if got := FillSubdomain(template); got != want {
			t.Errorf("%s gives %s, want %s", template, got, want)
		}
	}
}
