package fetch_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/farplane/assets/fetch"
)

func write(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzipped(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

func TestLocalReferences(t *testing.T) {
	dir := t.TempDir()
	root := write(t, dir, "set/root.json", nil)
	for _, name := range []string{"set/a b.glb", "set/sub/c.glb", "up.glb", "set/50%25.glb", "set/n#1.glb"} {
		write(t, dir, name, []byte(name))
	}
	write(t, dir, "set/twice.gz", gzipped(gzipped([]byte("inflated"))))
	write(t, dir, "set/cut.gz", gzipped([]byte("inflated"))[:20])
	write(t, dir, "set/bomb.gz", gzipped(bytes.Repeat(gzipped(make([]byte, 1<<20)), 4000)))
	for uri, want := range map[string]string{
		"a%20b.glb?v=1": "set/a b.glb", "a b.glb": "set/a b.glb", `sub\c.glb`: "set/sub/c.glb", "./../up.glb": "up.glb",
		"50%25.glb": "set/50%25.glb", "n#1.glb": "set/n#1.glb", "data:;base64,aGk=": "hi", "data:,a%20b": "a b", "twice.gz": "inflated",
	} {
		if got, err := read(t.Context(), nil, root, uri); got != want {
			t.Errorf("%s gave %q, %v; want %q", uri, got, err, want)
		}
	}
	for uri, want := range map[string]string{
		"sub": "not a regular file", "cut.gz": "cut off", "bomb.gz": "grows past the limit", "no\x1b[2J": `no\x1b[2J`,
		`\\share.test\a`: "neither", "%2f%2fshare.test/a": "neither", "file://share.test/a": "neither", "ftp://a.test/b": "neither",
	} {
		if _, err := read(t.Context(), nil, root, uri); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", uri, err, want)
		}
	}
}

func TestArchive(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	methods := map[string]uint16{"top/root.json": zip.Store, "top/deep/root.json": zip.Deflate, `top\z.glb`: zstd.ZipMethodWinZip}
	for name, method := range methods {
		entry, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		_, _ = entry.Write([]byte(name))
	}
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "top/bomb", Method: zip.Deflate, UncompressedSize64: 1 << 29})
	_ = w.Close()
	dir := t.TempDir()
	outside := write(t, dir, "outside", []byte("outside"))
	s := serve(t, func(w http.ResponseWriter, _ *http.Request, _ int) { _, _ = w.Write(b.Bytes()) })

	for _, name := range []string{write(t, dir, "set.3tz", b.Bytes()), s.URL} {
		r, _ := client(t, fetch.Options{}, s).Locate(name)
		a, err := r.OpenArchive(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		root, _ := a.Find("root.json")
		get := func(uri string) (string, error) {
			r, _ := root.Resolve(uri)
			data, _, err := r.Read(t.Context())
			return string(data), err
		}
		for uri, want := range map[string]string{"root.json": "top/root.json", "deep/root.json": "top/deep/root.json", "deep/../z.glb": `top\z.glb`} {
			if got, err := get(uri); got != want {
				t.Errorf("%s in %s gave %q, %v", uri, name, got, err)
			}
		}
		for _, uri := range []string{"../outside", "../../outside", outside} {
			if got, err := get(uri); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s left the archive: %q, %v", uri, got, err)
			}
		}
		if _, err := get("bomb"); err == nil || !strings.Contains(err.Error(), "grows past the limit") {
			t.Errorf("a bomb gave %v", err)
		}
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, uri := range []string{"a/../b?c=d#e", "//b.test/c", "file:///a", `..\%`, "http://u:p@b.test"} {
		f.Add(uri)
	}
	root, _ := (*fetch.Client)(nil).Locate("http://a.test/root.json?key=SECRET")
	f.Fuzz(func(t *testing.T, uri string) {
		r, err := root.Resolve(uri)
		if err != nil || strings.Contains(uri, "SECRET") || strings.HasPrefix(r.String(), "a data URI") {
			return
		}
		if !fetch.IsURL(r.String()) || strings.Contains(r.String(), "SECRET") {
			t.Errorf("%q resolved to %s", uri, r)
		}
	})
}
