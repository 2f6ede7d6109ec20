package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/farplane/internal/atomicfile"
)

// cacheSuffix marks the cache's files. It removes no others, but for those that a crash left half written.
const cacheSuffix = ".response"

// cache keeps responses on disk, one file each, and removes the least recently used.
// Several processes may share its folder. It only saves time, so a failure to read
// or write it is a miss and not an error.
type cache struct {
	dir   string
	limit int64

	mu      sync.Mutex
	counted bool
	bytes   int64 // at the last count, plus what this process has written since
}

// entry is the place of one URL in the cache. A nil entry holds and stores nothing.
type entry struct {
	cache *cache
	path  string
	meta  entryMeta
	body  []byte // nil if there is none
}

// entryMeta is the first line of an entry's file. The body follows it.
type entryMeta struct {
	Expires      int64 // in Unix seconds
	ETag         string
	LastModified string
	CRC          uint32
}

// open names the file by a hash, so that no key is written down, and so that
// requests with different keys share nothing.
func (c *cache) open(u *url.URL, header http.Header) *entry {
	if c == nil {
		return nil
	}
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, u)
	_ = header.Write(hash)
	e := &entry{cache: c, path: filepath.Join(c.dir, hex.EncodeToString(hash.Sum(nil)[:20])+cacheSuffix)}
	data, _ := os.ReadFile(e.path)
	line, body, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(line, &e.meta) == nil && crc32.ChecksumIEEE(body) == e.meta.CRC {
		e.body = body
		_ = os.Chtimes(e.path, time.Time{}, time.Now())
	}
	return e
}

func (e *entry) held() bool { return e != nil && e.body != nil }

func (e *entry) fresh() bool { return e.held() && time.Now().Unix() < e.meta.Expires }

func (e *entry) reuse() response { return response{body: e.body, stored: stored{e.path, true}} }

// addValidators lets the server answer that the entry is still good.
func (e *entry) addValidators(request http.Header) {
	switch {
	case !e.held():
	case e.meta.ETag != "":
		request.Set("If-None-Match", e.meta.ETag)
	case e.meta.LastModified != "":
		request.Set("If-Modified-Since", e.meta.LastModified)
	}
}

// renew takes a new lifetime from an answer of Not Modified.
func (e *entry) renew(answer http.Header) {
	if life, storable := lifetime(answer); storable && life > 0 {
		e.meta.Expires = time.Now().Add(life).Unix()
		e.write(e.body)
	}
}

func (e *entry) store(answer http.Header, body []byte) stored {
	if e == nil {
		return stored{}
	}
	life, storable := lifetime(answer)
	e.meta = entryMeta{time.Now().Add(life).Unix(), answer.Get("ETag"), answer.Get("Last-Modified"), crc32.ChecksumIEEE(body)}
	if reusable := life > 0 || e.meta.ETag != "" || e.meta.LastModified != ""; storable && reusable && int64(len(body)) <= e.cache.limit/4 {
		e.write(body)
	} else if e.held() {
		_ = os.Remove(e.path)
	}
	return stored{path: e.path}
}

func (e *entry) write(body []byte) {
	line, _ := json.Marshal(e.meta)
	_ = os.MkdirAll(e.cache.dir, 0o700)
	err := atomicfile.WriteUnsynced(e.path, func(w io.Writer) error {
		_, _ = w.Write(append(line, '\n')) // the writer keeps its first error
		_, err := w.Write(body)
		return err
	})
	if err == nil {
		e.cache.added(e.path, atomicfile.DiskSize(int64(len(line)+1+len(body))))
	}
}

// lifetime returns how long a response may be used without asking again (RFC 9111).
func lifetime(header http.Header) (life time.Duration, storable bool) {
	if expires, err := http.ParseTime(header.Get("Expires")); err == nil {
		life = time.Until(expires)
	}
	revalidate := false
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-store":
			return 0, false
		case "no-cache":
			revalidate = true
		case "max-age":
			seconds, _ := strconv.ParseInt(strings.Trim(value, `"`), 10, 32)
			age, _ := strconv.ParseInt(header.Get("Age"), 10, 32)
			life = time.Duration(seconds-age) * time.Second
		}
	}
	if revalidate {
		return 0, true
	}
	return life, true
}

// added counts a new file. Past the limit, it removes the oldest until a quarter is free.
func (c *cache) added(path string, size int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += size; !c.counted || c.bytes > c.limit {
		c.counted, c.bytes = true, atomicfile.Trim(path, c.limit, c.limit/4*3)
	}
}
