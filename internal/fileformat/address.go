package fileformat

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// address is a URL, cut into the part that may be shown and those that may hold a key.
type address struct {
	base       string   // with no user name, password, query or fragment
	parameters []string // of the query, and the user name
	tags       []string // in a public name, the tags of the parameters that it stands for
	settings   string   // the rest of the fragment
}

// tagSetting starts the fragment of a public name that stands for an address with a certain query.
const tagSetting = "query="

func splitAddress(text string) (a address) {
	text, a.settings, _ = strings.Cut(text, "#")
	if rest, tagged := strings.CutPrefix(a.settings, tagSetting); tagged {
		rest, a.settings, _ = strings.Cut(rest, "&")
		a.tags = strings.Split(rest, ".")
	}
	text, query, _ := strings.Cut(text, "?")
	a.parameters = strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
	scheme, rest, _ := strings.Cut(text, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(host, '@'); at >= 0 {
		user, _, _ := strings.Cut(host[:at], ":")
		a.parameters, rest = append(a.parameters, user+"@"), rest[at+1:]
	}
	a.base = scheme + "://" + rest
	return a
}

// tagOf returns a hash of a parameter that is long enough to tell it from a few others, and too short to give a key away.
func tagOf(parameter string) string {
	sum := sha256.Sum256([]byte(parameter))
	return fmt.Sprintf("%x", sum[:3])
}

func (a address) name() string {
	if a.tags != nil {
		a.settings = strings.TrimSuffix(tagSetting+strings.Join(a.tags, ".")+"&"+a.settings, "&") // a comma would end the name in YAML
	}
	return strings.TrimSuffix(a.base+"#"+a.settings, "#")
}

// PublicNames returns, for each URL among some paths, a name that is safe to show and to save: it has no user name,
// password or query. Where the query tells two URLs apart, or holds a tile's numbers, the name has a tag for each
// such parameter, as in https://host/tiles#query=3fa2c1. A key that the URLs share has none, so it may be renewed.
func PublicNames(paths ...string) map[string]string {
	type use struct{ base, parameter string }
	addresses, twins, uses := map[string]address{}, map[string]int{}, map[use]int{}
	for _, path := range paths {
		if _, known := addresses[path]; IsAddress(path) && !known {
			a := splitAddress(path)
			a.parameters = slices.Compact(slices.Sorted(slices.Values(a.parameters)))
			addresses[path] = a
			twins[a.base]++
			for _, parameter := range a.parameters {
				uses[use{a.base, parameter}]++
			}
		}
	}
	names := map[string]string{}
	for path, a := range addresses {
		for _, parameter := range a.parameters {
			if uses[use{a.base, parameter}] < twins[a.base] || tileNumber.MatchString(parameter) {
				a.tags = append(a.tags, tagOf(parameter))
			}
		}
		names[path] = a.name()
	}
	return names
}

// WholeAddress returns the URL that a public name stands for, of some that the user gave, with the name's own
// settings. It returns any other path as it is, and so a name that none of them fits.
func WholeAddress(name string, given []string) (string, error) {
	wanted := splitAddress(name)
	if !IsAddress(name) || len(wanted.parameters) > 0 {
		return name, nil
	}
	// The best fit has the same settings, and then the fewest parameters that the name does not account for.
	type fit struct {
		url  string
		cost int
	}
	var fits []fit
	for _, text := range given {
		a := splitAddress(text)
		lacks := func(tag string) bool {
			return !slices.ContainsFunc(a.parameters, func(p string) bool { return tagOf(p) == tag })
		}
		if a.base == wanted.base && len(a.parameters) > 0 && !slices.ContainsFunc(wanted.tags, lacks) || text == name && wanted.tags == nil {
			f := fit{cost: len(a.parameters)}
			if f.url, _, _ = strings.Cut(text, "#"); a.settings != wanted.settings {
				f.cost += 1 << 20
			}
			fits = append(fits, f)
		}
	}
	slices.SortFunc(fits, func(a, b fit) int { return cmp.Or(a.cost-b.cost, strings.Compare(a.url, b.url)) })
	switch fits = slices.Compact(fits); {
	case len(fits) == 0:
		return name, nil
	case len(fits) > 1 && fits[0].cost == fits[1].cost && !sameParameters(fits[0].url, fits[1].url):
		return "", fmt.Errorf("%s: several URLs on the command line differ from it only in their query; give just the one that it stands for", name)
	}
	return strings.TrimSuffix(fits[0].url+"#"+wanted.settings, "#"), nil
}

func sameParameters(a, b string) bool {
	sorted := func(text string) []string { return slices.Sorted(slices.Values(splitAddress(text).parameters)) }
	return slices.Equal(sorted(a), sorted(b))
}

// CheckWhole refuses a public name whose query is needed to tell what it is.
func CheckWhole(name string) error {
	if a := splitAddress(name); IsAddress(name) && a.tags != nil {
		return fmt.Errorf("%s: the query of this URL is not stored, since it may hold a key; give the whole URL again, as in --allow-host '%s?QUERY'", a.name(), a.base)
	}
	return nil
}

var (
	// secretWithoutScheme matches a query with a value, a host with any query, and a password before a host.
	secretWithoutScheme = regexp.MustCompile(`\?[^=\s]+=|^([\w+.-]*:?/*)([\w{}-]+(\.[\w-]+)+|localhost|[\w-]+:\d+)(:\d+)?(/[^?\s]*)?\?\S|^([\w+.-]*:?/+)?[^/\\\s]+:[^/\\\s]*@[\w{\[]`)
	userAndPassword     = regexp.MustCompile(`[^/]*@`)
)

// WithoutScheme reports whether a path is no file, but a URL with a key whose https:// was left out
// or mistyped. If so, it returns the part that is safe to show.
func WithoutScheme(path string) (public string, found bool) {
	public, _, _ = strings.Cut(path, "#")
	if IsAddress(path) || !secretWithoutScheme.MatchString(public) {
		return "", false
	}
	if _, err := os.Stat(path); err == nil {
		return "", false
	}
	public, _, _ = strings.Cut(public, "?")
	return userAndPassword.ReplaceAllString(public, ""), true
}

// CheckScheme refuses what [WithoutScheme] finds, with an error that does not show the key.
func CheckScheme(path string) error {
	if public, found := WithoutScheme(path); found {
		return NoScheme(public)
	}
	return nil
}

// NoScheme returns the error of [CheckScheme], given the part that is safe to show.
func NoScheme(public string) error {
	return fmt.Errorf("%s: there is no such file; if it is a URL, start it with https:// or http://", public)
}

var (
	tileNumber = regexp.MustCompile(`\{([zxy]|-y)\}`)
	// subdomains matches the ways to say that several servers hold the same tiles: {s}, {a-c} and {switch:a,b,c}.
	subdomains       = regexp.MustCompile(`\{(?:s|(\w)-\w|switch:([\w-]+)[\w,-]*)\}`)
	subdomainSetting = regexp.MustCompile(`[#,&]subdomain=([\w-]+)`)
)

// IsTileTemplate reports whether an address or a path has places for the numbers of a web map's tile.
func IsTileTemplate(name string) bool {
	name, _, _ = strings.Cut(name, "#")
	return strings.Contains(name, "{z}") && strings.Contains(name, "{x}") && (strings.Contains(name, "{y}") || strings.Contains(name, "{-y}"))
}

// FillSubdomain returns a template that names one server: the first that it lists, or for {s}
// that of its setting subdomain=NAME, or else "a".
func FillSubdomain(name string) string {
	template, _, _ := strings.Cut(name, "#")
	settings, chosen := name[len(template):], ""
	if match := subdomainSetting.FindStringSubmatch(settings); match != nil {
		chosen = match[1]
	}
	return subdomains.ReplaceAllStringFunc(template, func(place string) string {
		listed := subdomains.FindStringSubmatch(place)
		return cmp.Or(chosen, listed[1], listed[2], "a")
	}) + settings
}
