package obj

import (
	"fmt"

	"example.com/farplane/assets/internal/draft"
)

// checkCounts refuses a text that has too many vertices or triangles, with the line at which it passes the
// limit. Counting takes no memory and a small part of the time that parsing does.
func checkCounts(text []byte, mostVertices, mostTriangles int) (line int, err error) {
	if len(text) <= 2*min(mostVertices, mostTriangles) { // each takes two bytes or more
		return 0, nil
	}
	tooMany := func(limit int, what string) error {
		return draft.LimitError(fmt.Sprintf("the model passes the limit of %d %s; divide it into several files", limit, what))
	}
	var positions, uvs, normals, triangles int
	for in := newLines(text); in.next(); {
		switch string(in.keyword) {
		case "v":
			positions++
		case "vt":
			uvs++
		case "vn":
			normals++
		case "f", "fo":
			triangles += max(len(in.fields())-2, 0)
		}
		if max(positions, uvs, normals) > mostVertices {
			return in.number, tooMany(mostVertices, "vertices")
		} else if triangles > mostTriangles {
			return in.number, tooMany(mostTriangles, "triangles")
		}
	}
	return 0, nil
}
