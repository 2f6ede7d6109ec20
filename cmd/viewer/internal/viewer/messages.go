package viewer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/farplane/internal/hud"
)

// toast shows a short message, in place of the last if that is on the same subject: the words up to a colon.
func (s *Session) toast(format string, args ...any) {
	const kept = 3
	added := hud.Toast{Text: fmt.Sprintf(format, args...), At: s.State.Now}
	toasts := slices.DeleteFunc(s.State.Toasts, func(old hud.Toast) bool { return subject(old.Text) == subject(added.Text) })
	s.State.Toasts = append(slices.Delete(toasts, 0, max(len(toasts)+1-kept, 0)), added)
}

// report shows an error, if there is one, until it is dismissed.
func (s *Session) report(err error) {
	if err != nil {
		s.State.Error = err.Error()
		s.log(s.State.Error)
	}
}

func (s *Session) log(line string) {
	if s.config.Log != nil {
		s.config.Log(line)
	}
}

func subject(message string) string {
	before, _, _ := strings.Cut(message, ":")
	return before
}
