package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/units"
)

// inspectedLayer is how one file was put on the Earth.
type inspectedLayer struct {
	File    string        `json:"file"`
	System  string        `json:"crs,omitempty"`
	Heights *layerHeights `json:"heights,omitempty"`

	rule heights.Rule
}

type layerHeights struct {
	From    string  `json:"from"`
	Assumed bool    `json:"assumed"`
	Offset  float64 `json:"offset_m"`
}

func (in *inspection) layers() (all []inspectedLayer) {
	for _, l := range in.world.Layers() {
		layer := inspectedLayer{File: l.Path, rule: l.Heights}
		if l.Projection != nil {
			layer.System = l.Projection.Name()
		}
		if l.Heights.Applies() {
			layer.Heights = &layerHeights{l.Heights.From.String(), l.Heights.Assumed, l.Heights.Offset}
		}
		all = append(all, layer)
	}
	return all
}

// writeLayers lists the layers that are on the Earth.
func writeLayers(table *tabwriter.Writer, layers []inspectedLayer) {
	total := 0
	for _, l := range layers {
		if l.System == "" && l.Heights == nil {
			continue
		}
		if total++; total == 1 {
			_, _ = fmt.Fprint(table, "\nlayer\theights\tcoordinate system\n")
		}
		if total <= maxRows {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", printable(l.File), cmp.Or(l.rule.String(), "-"), printable(cmp.Or(l.System, "WGS 84")))
		}
	}
	if total > maxRows {
		_, _ = fmt.Fprintf(table, "and %s more; --json lists them all\n", units.Count(int64(total-maxRows)))
	}
}
