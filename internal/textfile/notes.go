package textfile

import "fmt"

// Notes gathers the warnings about a file. Each is given once, however many lines earn it.
type Notes struct{ all []note }

type note struct {
	format, text string
	line, count  int
}

// Warn notes a message, in which %s stands for each of the file's values.
func (n *Notes) Warn(line int, format string, values ...string) {
	for i := range n.all {
		if n.all[i].format == format {
			n.all[i].count++
			return
		}
	}
	quoted := make([]any, len(values))
	for i, v := range values {
		quoted[i] = Quote(v)
	}
	n.all = append(n.all, note{format, fmt.Sprintf(format, quoted...), line, 1})
}

// Sentences returns the warnings, each with its first line.
func (n *Notes) Sentences() (all []string) {
	for _, note := range n.all {
		text := fmt.Sprintf("line %d: %s", note.line, note.text)
		if note.count > 1 {
			text += fmt.Sprintf(" (and %d more like it)", note.count-1)
		}
		all = append(all, text)
	}
	return all
}
