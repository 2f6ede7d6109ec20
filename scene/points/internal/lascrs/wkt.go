package lascrs

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/farplane/internal/gdal"
)

var (
	horizontalKeyword = regexp.MustCompile(`(?i)\b(PROJCS|PROJCRS|GEOGCS|GEOGCRS|GEODCRS)\s*\[`)
	verticalKeyword   = regexp.MustCompile(`(?i)\b(VERT_?CS|VERTCRS)\s*\[`)
	firstName         = regexp.MustCompile(`"([^"]*)"`)
	unitNode          = regexp.MustCompile(`(?i)UNIT\s*\[\s*"([^"]*)"\s*,\s*([^,\]\s]+)`)
	lastCode          = regexp.MustCompile(`(?i)"EPSG"\s*,\s*"?(\d{4,5})"?\s*\]\s*\]$`)
	foot, usFoot      = regexp.MustCompile(`(?i)f(oo|ee)?t`), regexp.MustCompile(`(?i)us|survey`)
)

// describeWKT reads WKT. Programs have written its vertical system in ways that PROJ refuses or passes over, such as
// inside the projected one. The two are then taken apart.
func (r *reader) describeWKT(text string) description {
	d := description{source: "WKT"}
	if text == "" {
		return d
	}
	vertical := node(text, verticalKeyword)
	if d.setHorizontal(text); vertical == "" || d.unit != 0 && !mistakesFeet(vertical) {
		return d
	}
	if errors.Is(d.fault, gdal.ErrOnlyHeights) {
		d.fault = nil
	} else if flat := node(text, horizontalKeyword); flat != "" {
		d.setHorizontal(strings.Replace(flat, ","+vertical, "", 1))
	}
	name := ""
	if found := firstName.FindStringSubmatch(vertical); found != nil {
		name = found[1]
	}
	d.vertical, d.unit = verticalWKT(name), unitOf(vertical)
	if v := gdal.ParseVertical(vertical); v.Unit != 0 {
		d.vertical = vertical
	} else if code := lastCode.FindStringSubmatch(vertical); code != nil && gdal.ParseVertical(code[1]).Name != "" {
		d.vertical = code[1]
	} else if d.crs != nil {
		r.warnf("its height system, %.60q, is damaged, so only its name and its unit are used", name)
	}
	return d
}

// node returns the first node of some WKT that starts with a keyword, or all the rest if it does not end. It returns "" if there is none.
func node(text string, keyword *regexp.Regexp) string {
	at := keyword.FindStringIndex(text)
	if at == nil {
		return ""
	}
	depth, quoted := 1, false
	for i := at[1]; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[':
			depth++
		case c == ']':
			if depth--; depth == 0 {
				return text[at[0] : i+1]
			}
		}
	}
	return text[at[0]:]
}

// mistakesFeet reports whether a node's unit is called a foot and is said to be a metre long.
func mistakesFeet(wkt string) bool {
	unit := unitNode.FindStringSubmatch(wkt)
	if unit == nil {
		return false
	}
	metres, _ := strconv.ParseFloat(unit[2], 64) // 0 if it is no number
	return metres == 1 && foot.MatchString(unit[1])
}

// unitOf returns the metres in the unit of a node, or 0.
func unitOf(wkt string) float64 {
	unit := unitNode.FindStringSubmatch(wkt)
	switch {
	case unit == nil:
		return 0
	case mistakesFeet(wkt) && usFoot.MatchString(unit[1]):
		return lengthUnits[9003]
	case mistakesFeet(wkt):
		return lengthUnits[9002]
	}
	if metres, err := strconv.ParseFloat(unit[2], 64); err == nil && metres > 1e-6 && metres < 1e6 {
		return metres
	}
	return 0
}

const ellipsoidal = "ellipsoidal height"

// verticalWKT returns a vertical system in metres, of which only the name is known.
func verticalWKT(name string) string {
	name = fmt.Sprintf("%.80s", cmp.Or(strings.ReplaceAll(name, `"`, ""), "unknown"))
	return `VERT_CS["` + name + `",VERT_DATUM["` + name + `",2005],UNIT["metre",1],AXIS["Up",UP]]`
}
