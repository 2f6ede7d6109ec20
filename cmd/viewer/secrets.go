package main

import (
	"errors"
	"slices"
	"strings"

	"example.com/farplane/assets/fetch"
)

// takeSecrets returns the arguments without the query and password of any URL, so that no
// title, message or report can show them. urls has each whole URL, by what is left of it.
func takeSecrets(args []string) (public []string, urls map[string]string) {
	urls = map[string]string{}
	for i, arg := range args {
		value, attached := strings.CutPrefix(arg, "--allow-host=")
		if fetch.IsURL(value) && (i == 0 || args[i-1] != "--header") {
			arg = fetch.Redact(value)
			if _, settings, found := strings.Cut(value, "#"); found && strings.Contains(arg, "{z}") { // of web map tiles
				arg += "#" + settings
			}
			urls[arg] = value
			if attached {
				arg = "--allow-host=" + arg
			}
		}
		public = append(public, arg)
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
