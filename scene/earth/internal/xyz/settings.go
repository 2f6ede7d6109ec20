package xyz

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Settings are what follows the # of a template.
type Settings struct {
	Encoding Encoding
	Credit   string // to show while the map is drawn

	minZoom, maxZoom int
}

// setting matches one of them, with the separator before it.
var setting = regexp.MustCompile(`[,&][^,&]*`)

func parseSettings(text string, hasSubdomain bool) (Settings, error) {
	s, inCredit := Settings{maxZoom: -1}, false
	for _, whole := range setting.FindAllString(","+text, -1) {
		name, value, _ := strings.Cut(whole[1:], "=")
		zoom, err := strconv.Atoi(value)
		isZoom, wasInCredit := err == nil && zoom >= 0 && zoom <= maxZoom, inCredit
		switch inCredit = false; {
		case whole[1:] == "terrarium":
			s.Encoding = Terrarium
		case whole[1:] == "terrain-rgb":
			s.Encoding = TerrainRGB
		case name == "maxzoom" && isZoom:
			s.maxZoom = zoom
		case name == "minzoom" && isZoom:
			s.minZoom = zoom
		case name == "subdomain" && !hasSubdomain:
			return s, errors.New("the setting subdomain needs a place in the address; write {s} there")
		case name == "subdomain" && regexp.MustCompile(`^[\w-]+$`).MatchString(value):
		case name == "credit":
			s.Credit, inCredit = value, true
		case wasInCredit && name != "maxzoom" && name != "minzoom": // a credit may hold commas
			s.Credit, inCredit = s.Credit+whole, true
		case len(whole) > 1:
			return s, fmt.Errorf("%.40q is no setting; after the # write terrarium, terrain-rgb, minzoom=N or maxzoom=N up to %d, subdomain=NAME or credit=TEXT", name, maxZoom)
		}
	}
	if plain, err := url.PathUnescape(s.Credit); err == nil {
		s.Credit = plain
	}
	if s.maxZoom < 0 {
		s.maxZoom = max(map[Encoding]int{Colors: 19, Terrarium: 15, TerrainRGB: 15}[s.Encoding], s.minZoom)
	}
	if s.minZoom > s.maxZoom {
		return s, fmt.Errorf("minzoom=%d is above maxzoom=%d; swap them", s.minZoom, s.maxZoom)
	}
	return s, nil
}
