package input

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// DecodeDataURI returns the content of a data: URI.
func DecodeDataURI(uri string) ([]byte, error) {
	kind, payload, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("the data URI has no comma")
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged (%w)", err)
	}
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(payload), nil
	}
	encoding := base64.RawStdEncoding
	if strings.Contains(payload, "-") || strings.Contains(payload, "_") {
		encoding = base64.RawURLEncoding
	}
	data, err := encoding.DecodeString(strings.TrimRight(payload, "=\r\n "))
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged (%w)", err)
	}
	return data, nil
}
