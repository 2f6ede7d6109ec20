package fetch

import (
	"net/http"
	"net/url"
	"os"
	"testing"

	"example.com/farplane/internal/must"
)

// Responses stay in users' caches, so the name and the layout of an entry are fixed.
func TestAKeptEntryIsStillFound(t *testing.T) {
	c := &cache{dir: t.TempDir()}
	must.OK(t, os.CopyFS(c.dir, os.DirFS("testdata")))
	e := c.open(&url.URL{Scheme: "https", Host: "tiles.invalid", Path: "/a/tileset.json"}, http.Header{"X-Key": {"k"}})
	if !e.fresh() || string(e.body) != "{\"root\":\n{}}" || e.meta.ETag != `"v1"` || e.meta.LastModified != "Mon, 02 Jan 2006 15:04:05 GMT" {
		t.Errorf("got %+v and the body %q", e.meta, e.body)
	}
}
