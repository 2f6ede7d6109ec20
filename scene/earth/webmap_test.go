package earth_test

import (
	"fmt"
	"image/color"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// colombo is where sea level is furthest below the ellipsoid: 96.7 m, by PROJ.
var colombo = wgs84.Geo{Lat: 7, Lon: 80}

// flatTile is a terrarium tile of one height.
func flatTile(t *testing.T, metres int) []byte {
	return earthtest.PNG(t, 256, func(_, _ int) color.NRGBA { return color.NRGBA{uint8((metres + 32768) >> 8), uint8(metres), 0, 255} })
}

// serveMap answers requests for /z/x/y with a status and a body, and returns a template.
func serveMap(t *testing.T, answer func(zoom int, r *http.Request) (int, []byte)) (string, earth.Format) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var zoom int
		_, _ = fmt.Sscanf(r.URL.Path, "/%d/", &zoom)
		status, body := answer(zoom, r)
		w.Header().Set("Cache-Control", "max-age=9999")
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)
	client, err := fetch.NewClient(fetch.Options{Hosts: []string{server.URL}, Attempts: 1, CacheDir: t.TempDir()})
	must.OK(t, err)
	t.Cleanup(client.Close)
	return server.URL + "/{z}/{x}/{y}", earth.Format{Client: client}
}

func expectMapHeight(t *testing.T, format earth.Format, opts assets.ReadOptions, name string, want float64) *scene.World {
	t.Helper()
	w, err := earthtest.LoadWith(t, format, opts, name)
	must.OK(t, err)
	if got, err := earth.HeightAt(t.Context(), w, colombo.Lat, colombo.Lon); !(math.Abs(got-want) <= 0.15) {
		t.Errorf("%s: the height is %v m (%v), want %v", name, got, err, want)
	}
	return w
}

// drawMap makes one small view of Colombo, and returns it with the warnings that it gave.
func drawMap(t *testing.T, w *scene.World, above float64) (view *scene.View, warnings []string) {
	w.Streaming.Warn = func(text string) { warnings = append(warnings, text) }
	earthtest.Look(w, colombo, above, 0)
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	_, err = view.Update(16, 16)
	must.OK(t, err)
	return view, warnings
}

func TestTerrainTilesFollowTheRuleForHeights(t *testing.T) {
	tile := flatTile(t, -440)
	template, format := serveMap(t, func(int, *http.Request) (int, []byte) { return http.StatusOK, tile })
	for want, opts := range map[float64]assets.ReadOptions{-536.7: {}, -534.7: {HeightOffset: 2}, -440: {Heights: heights.Ellipsoid}} {
		w := expectMapHeight(t, format, opts, template+"#terrarium,maxzoom=1", want)
		if rule := w.Layers()[0].Heights; !(w.EarthLevel() < want) || rule.Stated != heights.Sea {
			t.Errorf("with terrain at %v m, the Earth's surface is at %v m and the rule is %+v", want, w.EarthLevel(), rule)
		}
	}
}

func TestAHoleInATerrainTileHasNoHeight(t *testing.T) {
	tile := earthtest.PNG(t, 256, func(column, row int) color.NRGBA {
		if column == 184 && row == 123 { // at Colombo
			return color.NRGBA{}
		}
		return color.NRGBA{128, 10, 0, 255}
	})
	template, format := serveMap(t, func(int, *http.Request) (int, []byte) { return http.StatusOK, tile })
	w, err := earthtest.Load(t, format, "", template+"#terrarium,maxzoom=0")
	must.OK(t, err)
	if got, err := earth.HeightAt(t.Context(), w, 6.3, 79.5); err != earth.ErrNoData { //nolint:errorlint // it wraps the other
		t.Errorf("the height in the hole is %v m (%v)", got, err)
	}
}

func TestTheParentStandsInForAMissingMapTile(t *testing.T) {
	tile := flatTile(t, 100)
	for _, status := range []int{http.StatusNotFound, http.StatusGone, http.StatusNoContent, http.StatusForbidden, http.StatusOK} {
		for present, settings := range map[int]string{0: "", 2: "", 4: ",minzoom=4"} {
			template, format := serveMap(t, func(zoom int, _ *http.Request) (int, []byte) {
				if zoom == present {
					return http.StatusOK, tile
				}
				return status, nil
			})
			expectMapHeight(t, format, assets.ReadOptions{Heights: heights.Ellipsoid}, template+"#terrarium,maxzoom=6"+settings, 100)
		}
	}
}

func TestAMapWithNoTilesIsAFailure(t *testing.T) {
	template, format := serveMap(t, func(int, *http.Request) (int, []byte) { return http.StatusForbidden, nil })
	if _, err := earthtest.Load(t, format, "", template+"?key=SECRET"); err == nil || !strings.Contains(err.Error(), "403") || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("a wrong key gave %v", err)
	}
	for status, settings := range map[int]string{http.StatusForbidden: "#minzoom=1", http.StatusNotFound: ""} {
		template, format := serveMap(t, func(int, *http.Request) (int, []byte) { return status, nil })
		w, err := earthtest.Load(t, format, "", template+"?key=SECRET"+settings)
		must.OK(t, err)
		if _, warnings := drawMap(t, w, 1e7); !w.StreamStats().Failing || len(warnings) != 1 || strings.Contains(warnings[0], "SECRET") {
			t.Errorf("%d everywhere gave %+v, and the warnings %q", status, w.StreamStats(), warnings)
		}
	}
}

func TestAMapThatFailsBelowSomeZoomIsAFailure(t *testing.T) {
	tile := flatTile(t, 100)
	for status, want := range map[int]bool{http.StatusInternalServerError: true, http.StatusForbidden: false} {
		template, format := serveMap(t, func(zoom int, _ *http.Request) (int, []byte) {
			if zoom > 5 {
				return status, nil
			}
			return http.StatusOK, tile
		})
		w, err := earthtest.Load(t, format, "", template)
		must.OK(t, err)
		if _, warnings := drawMap(t, w, 5000); w.StreamStats().Failing != want || len(warnings) == 0 {
			t.Errorf("%d gave %+v, and the warnings %q", status, w.StreamStats(), warnings)
		}
	}
}

func TestAMapTileThatCannotBeDecodedIsNotCached(t *testing.T) {
	tile := flatTile(t, 100)
	for _, bad := range [][]byte{[]byte("<html>Back soon</html>"), tile[:len(tile)/2]} {
		var requests atomic.Int32
		template, format := serveMap(t, func(int, *http.Request) (int, []byte) {
			if requests.Add(1) == 1 {
				return http.StatusOK, bad
			}
			return http.StatusOK, tile
		})
		name := template + "#terrarium,maxzoom=0"
		if _, err := earthtest.Load(t, format, "", name); err == nil {
			t.Errorf("%.20q was taken for a tile", bad)
		}
		for range 2 {
			expectMapHeight(t, format, assets.ReadOptions{Heights: heights.Ellipsoid}, name, 100)
		}
		if requests.Load() != 2 {
			t.Errorf("the tile was asked for %d times", requests.Load())
		}
	}
}

func TestTemplatesAreFilledIn(t *testing.T) {
	var asked atomic.Value
	tile := flatTile(t, 0)
	template, format := serveMap(t, func(_ int, r *http.Request) (int, []byte) {
		asked.Store(r.URL.String())
		return http.StatusOK, tile
	})
	server := strings.TrimSuffix(template, "/{z}/{x}/{y}")
	for name, want := range map[string]string{
		server + "/{s}/{z}/{x}/{y}{r}.png":                                        "/a/0/0/0.png",
		server + "/t?key=k&z={z}&at={x},{-y}":                                     "/t?key=k&z=0&at=0,0",
		strings.Replace(server, ".1:", ".{s}:", 1) + "/{z}/{x}/{y}#subdomain=1":   "/0/0/0",
		strings.Replace(server, ".1:", ".{1-3}:", 1) + "/{z}/{x}/{y}.jpg#credit=": "/0/0/0.jpg",
	} {
		if _, err := earthtest.Load(t, format, "", name); err != nil || asked.Load() != want {
			t.Errorf("%s asked for %v (%v), want %s", name, asked.Load(), err, want)
		}
	}
	for name, says := range map[string]string{
		template + "?key={apikey}": "{apikey} cannot be filled in", template + "#subdomain=b": "write {s}", template + "#minzoom=9,maxzoom=3": "swap",
		template + "#credit=A,maxzoom=99": "is no setting", "no.such.folder/{z}/{x}/{y}.png": "start it with https://",
	} {
		if _, err := earthtest.Load(t, format, "", name); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gave %v, want %q", name, err, says)
		}
	}
}

func TestAMapHasItsCredit(t *testing.T) {
	tile := flatTile(t, 0)
	template, format := serveMap(t, func(int, *http.Request) (int, []byte) { return http.StatusOK, tile })
	w, err := earthtest.Load(t, format, "", template+"#credit=%C2%A9 Ann, Bo & Cy,maxzoom=0")
	must.OK(t, err)
	view, _ := drawMap(t, w, 1e7)
	var credits []string
	for _, drawn := range view.Tiles {
		credits = append(credits, drawn.Tile.Content().Credits...)
	}
	if credits = slices.Compact(credits); !slices.Equal(credits, []string{"© Ann, Bo & Cy"}) {
		t.Errorf("the credits are %q", credits)
	}
}
