package xtest

import (
	"bytes"
	"os/exec"
	"path/filepath"
)

// Program is a program that is running on a server.
type Program struct {
	*Window
	Folder string // its working directory, which starts empty

	cmd *exec.Cmd
	log bytes.Buffer
}

// Run builds the main package in the test's folder, starts it, and waits for a window whose title contains title.
func (s *Server) Run(title string, args ...string) *Program {
	s.t.Helper()
	binary := filepath.Join(s.t.TempDir(), "program")
	if out, err := exec.CommandContext(s.t.Context(), "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		s.t.Fatalf("%v\n%s", err, out)
	}
	p := &Program{Folder: s.t.TempDir(), cmd: s.Command(binary, args...)}
	p.cmd.Dir, p.cmd.Stderr = p.Folder, &p.log
	s.must(p.cmd.Start())
	p.Window = s.Window(title)
	return p
}

// Wait waits for the program to end, and fails the test unless it succeeds.
func (p *Program) Wait() {
	p.s.t.Helper()
	if err := p.cmd.Wait(); err != nil {
		p.s.t.Errorf("%v\n%s", err, &p.log)
	}
}
