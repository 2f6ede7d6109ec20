package main

import (
	"errors"
	"slices"
	"strings"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/internal/fileformat"
)

// takeSecrets returns the arguments without the query and password of any URL, so that no
// title, message or report can show them. urls has each whole URL, by what is left of it.
func takeSecrets(args []string) (public []string, urls map[string]string) {
	flags, values := make([]string, len(args)), slices.Clone(args)
	for i, arg := range args {
		if flag, value, attached := strings.Cut(arg, "="); attached && strings.HasPrefix(flag, "--") {
			flags[i], values[i] = flag+"=", value
		}
		switch value := values[i]; {
		case flags[i] == "--header=" || i > 0 && args[i-1] == "--header":
			flags[i], values[i] = arg, ""
		case fileformat.IsAddress(value) && !fileformat.IsTileTemplate(value):
			values[i], _, _ = strings.Cut(value, "#") // only a web map has settings there
		}
	}
	names, urls := fileformat.PublicNames(values...), map[string]string{}
	for i, value := range values {
		name, isURL := names[value]
		if !isURL {
			name, isURL = fileformat.WithoutScheme(value)
		}
		if isURL {
			urls[name], value = value, name
		}
		public = append(public, flags[i]+value)
	}
	return public, urls
}

// hideHeaders returns the arguments without the value of any header.
func hideHeaders(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "--header=") {
			args[i] = "--header=..."
		} else if i > 0 && args[i-1] == "--header" {
			args[i] = "..."
		}
	}
	return args
}

// header is an HTTP header, and the origin that it is for if the user named one.
type header struct{ origin, name, value string }

func (h *header) UnmarshalText(text []byte) error {
	rest := string(text)
	if fetch.IsURL(rest) {
		h.origin, rest, _ = strings.Cut(rest, " ")
	}
	name, value, found := strings.Cut(rest, ":")
	if h.name, h.value = strings.TrimSpace(name), strings.TrimSpace(value); !found || h.name == "" || strings.Contains(h.name, " ") {
		return errors.New("it has no name and colon; write it in quotes, as in --header 'Authorization: Bearer KEY'")
	}
	return nil
}
