package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// Origin is a server that may be reached, and the headers to send to it.
type Origin struct {
	URL    string // only its scheme, host and port count
	Header http.Header
}

// deniedError is the error for a request to a server that the Options do not list.
type deniedError struct {
	Host string // with its port, if the URL has one
}

func (e *deniedError) Error() string {
	return fmt.Sprintf("the host %s is not allowed; if you trust it, add --allow-host %[1]s", printable(e.Host))
}

// IsURL reports whether name is an HTTP or HTTPS URL, and not a path.
func IsURL(name string) bool {
	scheme, _, found := strings.Cut(name, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// origin is a URL's scheme, host and port in one spelling.
type origin struct{ scheme, host, port string }

func originOf(u *url.URL) origin {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return origin{u.Scheme, strings.ToLower(u.Hostname()), cmp.Or(u.Port(), port)}
}

// access says which servers may be reached.
type access struct {
	origins map[origin]http.Header
	hosts   []origin // an empty scheme or port matches any
}

func newAccess(origins []Origin, hosts []string) (access, error) {
	a := access{origins: map[origin]http.Header{}}
	for _, o := range origins {
		u, err := parseURL(o.URL)
		if err != nil {
			return access{}, err
		}
		key := originOf(u)
		if a.origins[key] == nil {
			a.origins[key] = http.Header{}
		}
		for name, values := range o.Header {
			for _, value := range values {
				if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
					return access{}, errors.New(`a header has a character that HTTP forbids; write it as "Name: value" on one line`)
				}
				a.origins[key].Add(name, value)
			}
		}
	}
	for _, text := range hosts {
		host, err := parseHost(text)
		if err != nil {
			return access{}, err
		}
		a.hosts = append(a.hosts, host)
	}
	return a, nil
}

func parseHost(text string) (origin, error) {
	if IsURL(text) {
		u, err := parseURL(text)
		if err != nil {
			return origin{}, err
		}
		return originOf(u), nil
	}
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = strings.Trim(text, "[]")
	}
	_, badPort := strconv.ParseUint(cmp.Or(port, "0"), 10, 16)
	if host == "" || badPort != nil || strings.ContainsAny(host, "/*?@, ") {
		return origin{}, fmt.Errorf("%q is not a host; write one like example.com or example.com:8080", Redact(text))
	}
	return origin{host: strings.ToLower(host), port: port}, nil
}

// header returns the headers for a URL, or an error if it may not be reached.
func (a *access) header(u *url.URL) (http.Header, error) {
	o := originOf(u)
	if header, ok := a.origins[o]; ok {
		return header, nil
	}
	for _, h := range a.hosts {
		if h.host == o.host && cmp.Or(h.port, o.port) == o.port && cmp.Or(h.scheme, o.scheme) == o.scheme {
			return nil, nil
		}
	}
	return nil, &deniedError{Host: u.Host}
}

// parseURL is url.Parse for HTTP, with errors that quote no secret.
func parseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || !IsURL(text) || u.Hostname() == "" {
		return nil, fmt.Errorf("%q is not a valid URL; write one like https://example.com/tileset.json", Redact(text))
	}
	return u, nil
}

// Redact returns a URL without the parts that may hold a secret: its user name,
// password, query and fragment. It also accepts a URL that cannot be parsed.
func Redact(text string) string {
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		text = text[:end]
	}
	if scheme, rest, found := strings.Cut(text, "://"); found {
		host, _, _ := strings.Cut(rest, "/")
		return scheme + "://" + rest[strings.LastIndexByte(host, '@')+1:]
	}
	return text
}

// printable escapes the characters that could steer a terminal, and shortens a very long text.
func printable(text string) string {
	const most = 400
	if len(text) > most {
		text = text[:most/2] + "..." + text[len(text)-most/2:]
	}
	if quoted := strconv.Quote(text); strings.ContainsFunc(text, func(r rune) bool { return r == '\ufffd' || !strconv.IsPrint(r) }) {
		return quoted[1 : len(quoted)-1]
	}
	return text
}
