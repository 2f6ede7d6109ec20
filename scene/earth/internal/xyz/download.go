package xyz

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/fileformat"
)

// placeholder matches what a template leaves to be filled in. A key is seldom so short, or made of such letters alone.
var placeholder = regexp.MustCompile(`\{[A-Za-z_-]{1,20}\}`)

// Open reads a template and the settings after its #. It makes no request.
func Open(name string, client *fetch.Client) (*Map, error) {
	filled := fileformat.FillSubdomain(name)
	template, text, _ := strings.Cut(filled, "#")
	settings, err := parseSettings(text, filled != name)
	if err != nil {
		return nil, err
	}
	// These ask for tiles at twice the size, for dense screens. Here a deeper zoom is taken instead.
	m := &Map{Settings: settings, template: strings.NewReplacer("{r}", "", "{ratio}", "").Replace(template), client: client, cache: newCache()}
	if left := placeholder.FindString(m.nameOf(address{})); left != "" {
		return nil, fmt.Errorf("%s cannot be filled in; write its value there. Only {z}, {x}, {y}, {-y}, {s} and {r} are", left)
	}
	if fixed, _, _ := strings.Cut(m.template, "{"); !fileformat.IsAddress(name) {
		if _, err := os.Stat(filepath.Dir(fixed)); err != nil {
			return nil, errors.New("there is no such folder; if it is a URL, start it with https:// or http://")
		}
	}
	return m, nil
}

func (m *Map) nameOf(a address) string {
	return strings.NewReplacer("{z}", strconv.Itoa(a.z), "{x}", strconv.Itoa(a.x), "{y}", strconv.Itoa(a.y), "{-y}", strconv.Itoa(1<<a.z-1-a.y)).Replace(m.template)
}

func hasStatus(err error, code int) bool {
	status, ok := errors.AsType[*fetch.StatusError](err)
	return ok && status.Code == code
}

// lacking reports whether an error only says that there is no such tile. Stores such as S3 answer 403 for that.
func lacking(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || hasStatus(err, http.StatusNoContent) || hasStatus(err, http.StatusForbidden)
}

// Check fetches the tile of the whole Earth, to find a wrong address or key at once. It need not
// exist. But a wrong key is answered with 403 too, so after that some tile of the next zooms must.
func (m *Map) Check(ctx context.Context) error {
	const lastProbed = 2 // zoom
	if m.minZoom > 0 {
		return nil
	}
	t, err := m.download(ctx, address{})
	if err == nil {
		_, err = m.cache.get(ctx, address{}, func() (*tile, error) { return t, nil })
	}
	if !hasStatus(err, http.StatusForbidden) {
		if lacking(err) {
			return nil
		}
		return err
	}
	for z := 1; z <= min(lastProbed, m.maxZoom); z++ {
		for i := range 1 << (2 * z) {
			if _, other := m.download(ctx, address{z, i >> z, i & (1<<z - 1)}); !lacking(other) {
				return other
			}
		}
	}
	return fmt.Errorf("%w. If the key is right and the map starts at a deeper zoom, end the address with #minzoom=N", err)
}

// tile returns a tile or, if there is none, the enlarged quarter of its parent.
func (m *Map) tile(ctx context.Context, a address) (*tile, error) {
	if a.z < m.minZoom {
		return &tile{zoom: -1}, nil
	}
	return m.cache.get(ctx, a, func() (*tile, error) {
		t, err := m.download(ctx, a)
		if !lacking(err) {
			return t, err
		}
		if m.asked.Store(true); hasStatus(err, http.StatusForbidden) {
			m.forbidden.Store(true)
		}
		parent, err := m.tile(ctx, address{a.z - 1, a.x / 2, a.y / 2})
		if err != nil {
			return nil, err
		}
		return parent.resampled(mgl64.Vec2{float64(a.x % 2), float64(a.y % 2)}.Mul(tileSide/2), 0.5), nil
	})
}

func (m *Map) download(ctx context.Context, a address) (*tile, error) {
	resource, err := m.client.Locate(m.nameOf(a))
	if err != nil {
		return nil, err
	}
	t, err := fetch.Decode(ctx, resource, func(data []byte, _ fetch.Resource) (t *tile, err error) {
		if err = fs.ErrNotExist; len(data) > 0 { // some servers send nothing for a tile that they lack
			t, err = m.decode(data, a.z)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resource, err)
		}
		return t, nil
	})
	if err == nil {
		m.received.Store(true)
	}
	return t, err
}

// Warnings returns those that have come up since it was last called.
func (m *Map) Warnings() []string {
	if !m.received.Load() || !m.forbidden.Swap(false) {
		return nil
	}
	return []string{fetch.Redact(m.template) + ": the server answers 403 Forbidden for some tiles. They are taken to be missing, and coarser ones stand in."}
}

// Blank returns why the map shows nothing, if tiles have been asked for and none has arrived, or else "".
func (m *Map) Blank() string {
	switch {
	case m.received.Load() || !m.asked.Load():
		return ""
	case m.forbidden.Load():
		return fetch.Redact(m.template) + ": the server has answered 403 Forbidden, and has sent no tile. Check the key, and that the map covers this place."
	}
	return fetch.Redact(m.template) + ": none of the tiles for this view exists. Check the address, and that the map covers this place at this zoom."
}
