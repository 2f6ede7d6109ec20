package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"example.com/farplane/internal/units"
	"example.com/farplane/scene/animation"
)

// clip is one animation of one of the scene's models.
type clip struct {
	Object   string  `json:"object"`
	Name     string  `json:"name"`
	Duration float64 `json:"duration_s"`
}

func (in *inspection) clips() (clips []clip) {
	seen := map[*animation.Player]bool{nil: true}
	for object := range in.world.Objects() {
		if player := in.world.Animation(object); !seen[player] {
			seen[player] = true
			for _, c := range player.Clips() {
				clips = append(clips, clip{in.world.Name(object), c.Name, c.Duration})
			}
		}
	}
	return clips
}

func writeClips(table *tabwriter.Writer, clips []clip) {
	if len(clips) > 0 {
		_, _ = fmt.Fprint(table, "\nanimation\tlength\tobject\n")
	}
	for _, c := range clips[:min(len(clips), maxRows)] {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", printable(c.Name), units.Duration(c.Duration), printable(cmp.Or(c.Object, "-")))
	}
	if more := len(clips) - maxRows; more > 0 {
		_, _ = fmt.Fprintf(table, "and %s more; --json lists them all\n", units.Count(int64(more)))
	}
}
