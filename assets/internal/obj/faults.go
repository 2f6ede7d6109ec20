package obj

import (
	"errors"
	"fmt"
	"strings"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/input"
	"example.com/farplane/internal/polygon"
)

// errBadVertex is the fault of a face that uses a vertex which could not be read.
var errBadVertex = errors.New("the face uses a vertex that cannot be read")

// faults counts the statements of one kind that are left out, and keeps the first.
type faults struct{ input.Faults }

// note counts a fault. It returns only those errors that end the reading.
func (f *faults) note(line int, err error) error {
	if err == nil || errors.Is(err, polygon.ErrTangled) || errors.As(err, new(draft.LimitError)) {
		return err
	}
	f.Add(line, err)
	return nil
}

// reportFaults warns of what was left out, or refuses a file in which that is most of the vertices or faces.
func (r *reader) reportFaults() error {
	for _, kind := range []struct {
		faults
		total     int
		name, fix string
	}{
		{r.badPositions, len(r.positions), "vertices", "Left out"},
		{r.badFaces, r.faces, "faces", "Left out"},
		{r.badAttributes, 0, "colours, normals and texture coordinates", "Replaced"},
	} {
		switch {
		case kind.Count == 0:
		case kind.total > 0 && 2*kind.Count > kind.total:
			return fmt.Errorf("%s:%d: %w (%d of %d %s are bad)", r.job.Path, kind.Line, kind.Cause, kind.Count, kind.total, kind.name)
		default:
			cause, _, _ := strings.Cut(kind.Cause.Error(), "; ")
			r.job.Warnf("%s: %d of the %s. The first is on line %d: %s.", kind.fix, kind.Count, kind.name, kind.Line, cause)
		}
	}
	return nil
}
