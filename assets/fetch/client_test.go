package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/farplane/assets/fetch"
)

// server is a loopback server that keeps the requests that it gets.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
}

// serve calls handle with each request and its number, from 1.
func serve(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, number int)) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		number := len(s.requests)
		s.mu.Unlock()
		handle(w, r, number)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) seen() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func echoPath(w http.ResponseWriter, r *http.Request, _ int) { _, _ = w.Write([]byte(r.URL.Path)) }

func client(t *testing.T, opts fetch.Options, origins ...*server) *fetch.Client {
	t.Helper()
	for _, s := range origins {
		opts.Origins = append(opts.Origins, fetch.Origin{URL: s.URL})
	}
	opts.Backoff = max(opts.Backoff, time.Millisecond)
	c, err := fetch.NewClient(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// read reads a root, and then each URI as found in the file before it.
func read(ctx context.Context, c *fetch.Client, root string, uris ...string) (string, error) {
	r, err := c.Locate(root)
	if err != nil {
		return "", err
	}
	data, r, err := r.Read(ctx)
	for _, uri := range uris {
		if err == nil {
			r, err = r.Resolve(uri)
		}
		if err == nil {
			data, r, err = r.Read(ctx)
		}
	}
	if err != nil {
		return "", err
	}
	return string(data), nil
}

func TestOnlyListedServersAreReached(t *testing.T) {
	other := serve(t, echoPath)
	home := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, other.URL+"/there", http.StatusFound)
		}
	})
	local := write(t, t.TempDir(), "local.json", nil)
	for name, path := range map[string][]string{
		"directly":      {other.URL + "/there"},
		"by a redirect": {home.URL + "/away"},
		"by a URI":      {home.URL, other.URL + "/there"},
		"from a file":   {local, other.URL + "/there"},
	} {
		before := len(other.seen())
		for _, c := range []*fetch.Client{nil, client(t, fetch.Options{Hosts: []string{"127.0.0.1:1"}}, home)} {
			_, err := read(t.Context(), c, path[0], path[1:]...)
			if !strings.Contains(fmt.Sprint(err), "is not allowed") || len(other.seen()) != before {
				t.Errorf("%s: error %v, and %d requests got through", name, err, len(other.seen())-before)
			}
		}
		for _, host := range []string{"127.0.0.1", other.Listener.Addr().String(), other.URL} {
			if got, err := read(t.Context(), client(t, fetch.Options{Hosts: []string{host}}, home), path[0], path[1:]...); got != "/there" {
				t.Errorf("%s, with %s allowed: got %q, %v", name, host, got, err)
			}
		}
	}
}

func TestRemoteFileCannotReadLocalOne(t *testing.T) {
	secret := filepath.ToSlash(write(t, t.TempDir(), "secret", []byte("secret")))
	s := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) {
		if r.URL.Path == "/redirect" {
			http.Redirect(w, r, "file://"+secret, http.StatusFound)
		}
	})
	for _, uri := range []string{"file://" + secret, "FILE:" + secret, secret, "../../../../../.." + secret, "redirect"} {
		if got, _ := read(t.Context(), client(t, fetch.Options{}, s), s.URL+"/a", "data:,inline", uri); got != "" {
			t.Errorf("%s gave %q", uri, got)
		}
	}
}

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	other := serve(t, func(w http.ResponseWriter, _ *http.Request, _ int) { w.Header().Set("Cache-Control", "max-age=0") })
	home := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) {
		w.Header().Set("ETag", `"1"`)
		switch r.URL.Path {
		case "/old":
			http.Redirect(w, r, "/new/root.json", http.StatusMovedPermanently)
		case "/away":
			http.Redirect(w, r, other.URL, http.StatusFound)
		case "/missing":
			http.NotFound(w, r)
		}
	})
	dir := t.TempDir()
	c := client(t, fetch.Options{
		Origins: []fetch.Origin{{URL: home.URL, Header: http.Header{"X-Key": {"SECRET"}}}}, Hosts: []string{other.URL}, CacheDir: dir,
	})
	root := strings.Replace(home.URL, "//", "//me:SECRET@", 1) + "/old?key=SECRET%2f&v=1"
	if _, err := read(t.Context(), c, root, "a b.json?v=2&session=s", "100%.glb"); err != nil {
		t.Fatal(err)
	}
	last := home.seen()[len(home.seen())-1]
	_, password, _ := last.BasicAuth()
	if want := "/new/100%25.glb?v=2&session=s&key=SECRET%2f"; last.RequestURI != want || last.Header.Get("X-Key") != "SECRET" || password != "SECRET" {
		t.Errorf("a grandchild asked for %s with %v, want %s with the header and password", last.RequestURI, last.Header, want)
	}
	for _, uri := range []string{"/away", other.URL} {
		if _, err := read(t.Context(), c, root, uri, "child"); err != nil {
			t.Fatal(err)
		}
	}
	for _, r := range other.seen() {
		if text := fmt.Sprint(r.RequestURI, r.Header); strings.Contains(text, "SECRET") || r.Header.Get("Authorization") != "" {
			t.Errorf("the other origin got %s", text)
		}
	}
	_, err := read(t.Context(), c, root, "/missing")
	if want := home.URL + "/missing: the server answered 404 Not Found"; !errors.Is(err, fs.ErrNotExist) || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if _, err := c.Locate("http://me:SECRET@[bad/?key=SECRET"); err == nil || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("a malformed URL gave %v", err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, name := range files {
		if data, _ := os.ReadFile(name); strings.Contains(name[len(dir):]+string(data), "SECRET") {
			t.Errorf("the cache file %s holds the key", name)
		}
	}
	if len(files) == 0 || len(other.seen()) != 4 {
		t.Errorf("%d files were cached, and the other origin got %d requests", len(files), len(other.seen()))
	}
}

func TestFaultyServer(t *testing.T) {
	type handler = func(w http.ResponseWriter, r *http.Request)
	status := func(code int, header ...string) handler {
		return func(w http.ResponseWriter, _ *http.Request) {
			for i := 0; i < len(header); i += 2 {
				w.Header().Set(header[i], header[i+1])
			}
			w.WriteHeader(code)
			_, _ = w.Write([]byte("abc"))
		}
	}
	for _, c := range []struct {
		name, message string
		fault         handler
		requests      int
	}{
		{"busy", "503 Service Unavailable", status(503), 3},
		{"drops the connection", "the connection failed", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 3},
		{"promises more than it sends", "cut off after 3 bytes", status(200, "Content-Length", "1000"), 3},
		{"says nothing", "sent nothing for", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 3},
		{"stalls", "sent nothing for", func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}, 3},
		{"promises a terabyte", "limit of 1 GiB", status(200, "Content-Length", "1000000000000"), 1},
		{"wants a key", "--header", status(403), 1},
		{"is away for an hour", "try again in 1h", status(429, "Retry-After", "3600"), 1},
		{"redirects for ever", "more than 10 times", status(302, "Location", "/"), 11},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := serve(t, func(w http.ResponseWriter, r *http.Request, number int) {
				if r.URL.Path == "/mends" && number > c.requests+1 {
					echoPath(w, r, number)
				} else {
					c.fault(w, r)
				}
			})
			opts := fetch.Options{Attempts: 3}
			if strings.HasPrefix(c.message, "sent nothing") {
				opts.Timeout = 500 * time.Millisecond
			}
			_, err := read(t.Context(), client(t, opts, s), s.URL)
			if err == nil || !strings.Contains(err.Error(), c.message) || len(s.seen()) != c.requests {
				t.Fatalf("after %d requests got %v; want %d and %q", len(s.seen()), err, c.requests, c.message)
			}
			if c.requests == 3 {
				if got, err := read(t.Context(), client(t, opts, s), s.URL+"/mends"); got != "/mends" {
					t.Errorf("a second try gave %q, %v", got, err)
				}
			}
		})
	}
}

func TestRetryAfterIsKept(t *testing.T) {
	t.Parallel()
	s := serve(t, func(w http.ResponseWriter, _ *http.Request, number int) {
		if number == 1 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	began := time.Now()
	if _, err := read(t.Context(), client(t, fetch.Options{}, s), s.URL); err != nil || time.Since(began) < time.Second {
		t.Errorf("got %v after %v, want success after a second", err, time.Since(began))
	}
}

func TestConnectionsAreBoundedAndCancelled(t *testing.T) {
	var open atomic.Int32
	full := make(chan struct{})
	s := serve(t, func(_ http.ResponseWriter, r *http.Request, _ int) {
		if open.Add(1) == 3 {
			close(full)
		}
		<-r.Context().Done()
	})
	c := client(t, fetch.Options{Connections: 3}, s)
	ctx, cancel := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 12 {
		readers.Go(func() {
			if _, err := read(ctx, c, s.URL); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want it cancelled", err)
			}
		})
	}
	<-full
	time.Sleep(50 * time.Millisecond)
	if n := open.Load(); n != 3 {
		t.Errorf("%d requests at once, want 3", n)
	}
	cancel()
	readers.Wait()
}

func TestCache(t *testing.T) {
	for _, c := range []struct {
		header           http.Header
		requests, bodies int32
	}{
		{http.Header{"Cache-Control": {"public, max-age=600"}}, 1, 1},
		{http.Header{"Cache-Control": {"max-age=600"}, "Age": {"700"}}, 2, 2},
		{http.Header{"Expires": {time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)}}, 1, 1},
		{http.Header{"Cache-Control": {"no-cache, max-age=600"}, "Etag": {`"a"`}}, 2, 1},
		{http.Header{"Last-Modified": {"Mon, 02 Jan 2006 15:04:05 GMT"}}, 2, 1},
		{http.Header{"Cache-Control": {"max-age=600, no-store"}, "Etag": {`"a"`}}, 2, 2},
		{nil, 2, 2},
	} {
		var bodies atomic.Int32
		s := serve(t, func(w http.ResponseWriter, r *http.Request, number int) {
			for name, values := range c.header {
				w.Header()[name] = values
			}
			if r.Header.Get("If-None-Match") != "" || r.Header.Get("If-Modified-Since") != "" {
				w.WriteHeader(http.StatusNotModified)
				return
			}
			bodies.Add(1)
			echoPath(w, r, number)
		})
		dir := t.TempDir()
		get := func() {
			if got, err := read(t.Context(), client(t, fetch.Options{CacheDir: dir}, s), s.URL+"/a"); got != "/a" {
				t.Errorf("%v: got %q, %v", c.header, got, err)
			}
		}
		get()
		get()
		if len(s.seen()) != int(c.requests) || bodies.Load() != c.bodies {
			t.Errorf("%v: %d requests and %d bodies, want %d and %d", c.header, len(s.seen()), bodies.Load(), c.requests, c.bodies)
		}
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, name := range files { // a damaged entry is a miss
			data, _ := os.ReadFile(name)
			write(t, dir, filepath.Base(name), data[:len(data)-1])
		}
		get()
	}
}

func TestCacheIsBounded(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, _ *http.Request, _ int) {
		w.Header().Set("Cache-Control", "max-age=600")
		_, _ = w.Write(make([]byte, 8000))
	})
	dir := t.TempDir()
	other := write(t, dir, "not-the-cache's", nil)
	c := client(t, fetch.Options{CacheDir: dir, CacheBytes: 10 * 8192}, s)
	for i := range 30 {
		if _, err := read(t.Context(), c, s.URL+"/favourite", fmt.Sprint(i)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(5 * time.Millisecond) // the step of file times
	}
	files, _ := os.ReadDir(dir)
	if _, err := os.Stat(other); err != nil || len(files) > 11 || len(s.seen()) != 31 {
		t.Errorf("%d files, %d requests, another's file: %v; want at most 11, and 31", len(files), len(s.seen()), err)
	}
}

func TestBadOptions(t *testing.T) {
	for _, opts := range []fetch.Options{
		{Hosts: []string{""}}, {Hosts: []string{"*"}}, {Hosts: []string{"a.test/path"}}, {Hosts: []string{"a.test:port"}},
		{Origins: []fetch.Origin{{URL: "a.test"}}},
		{Origins: []fetch.Origin{{URL: "http://a.test", Header: http.Header{"A": {"b\r\nC: d"}}}}},
		{Connections: -1},
	} {
		if _, err := fetch.NewClient(opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestZeroClientReadsFilesAndReachesNoServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") }))
	defer server.Close()
	for _, client := range []*fetch.Client{nil, {}} {
		for name, wanted := range map[string]string{"doc.go": "<nil>", server.URL + "/a.json": "is not allowed"} {
			resource, err := client.Locate(name)
			if err == nil {
				_, _, err = resource.Read(t.Context())
			}
			if !strings.Contains(fmt.Sprint(err), wanted) {
				t.Errorf("%s: %v, want %s", name, err, wanted)
			}
		}
		client.Close()
	}
}
