package gdal

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
)

// process is a place for a child, which is started when it is needed, and again if it has ended.
type process struct {
	turn  chan struct{} // full while someone uses child
	child *child

	// The pool's lock guards these.
	files     int
	exclusive bool
	lastID    uint64 // of the last file to join
}

type child struct {
	requests *gob.Encoder
	replies  *gob.Decoder
	hangUp   func() error // closes the pipe of requests, which the child takes for the end
	kill     func()
	wait     func() (status int) // also frees the pipes
}

// exchange sends a request and waits for the reply. If the context ends first, so does the child.
func (p *process) exchange(ctx context.Context, r request) (answer reply, err error) {
	if p.child == nil {
		if p.child, err = start(); err != nil {
			return answer, fmt.Errorf("the process in which GDAL reads it could not be started: %w", err)
		}
	}
	spare := context.AfterFunc(ctx, p.child.kill)
	if err = p.child.requests.Encode(r); err == nil {
		err = p.child.replies.Decode(&answer)
	}
	if spare() && err == nil {
		return answer, nil
	}
	switch status := p.stop(); {
	case ctx.Err() != nil:
		return answer, ctx.Err()
	case status == outOfMemory:
		return answer, fmt.Errorf("GDAL needs more than %d GiB of memory to read it; cut it into smaller files or, if it is damaged, export it again", maxChildBytes>>30)
	}
	return answer, errors.New("GDAL crashed while reading it; the file may be damaged, so copy or export it again")
}

func (p *process) stop() (status int) {
	if p.child == nil {
		return 0
	}
	p.child.kill()
	status, p.child = p.child.wait(), nil
	return status
}

func start() (_ *child, err error) {
	if isLibrary() {
		return startGoroutine(), nil
	}
	executable := "/proc/self/exe" // which outlasts an upgrade, and the clean-up of "go run"
	if _, err := os.Stat(executable); runtime.GOOS != "linux" || err != nil {
		if executable, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	replies, childsEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() {
		if _ = childsEnd.Close(); err != nil {
			_ = replies.Close()
		}
	}()
	command := exec.Command(executable)
	command.Args[0] = "farplane-gdal" // as a list of processes shows it
	descriptor, err := inherit(command, childsEnd)
	if err != nil {
		return nil, err
	}
	command.Env = append(os.Environ(), fmt.Sprint(childVariable, "=", descriptor))
	requests, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return &child{
		requests: gob.NewEncoder(requests), replies: gob.NewDecoder(replies), hangUp: requests.Close,
		kill: func() { _ = command.Process.Kill() }, // it may have ended
		wait: func() int {
			_, _ = command.Wait(), replies.Close() // the status tells all
			return command.ProcessState.ExitCode()
		},
	}, nil
}

// isLibrary reports whether this code is loaded into another's executable, which must not be started again.
func isLibrary() bool {
	info, found := debug.ReadBuildInfo()
	return found && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-buildmode" && s.Value != "exe" && s.Value != "pie"
	})
}

// startGoroutine returns a child that is none: it does the same jobs, and contains no crash.
func startGoroutine() *child {
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	go serve(in, out, func() {})
	return &child{
		requests: gob.NewEncoder(requests), replies: gob.NewDecoder(replies), hangUp: requests.Close,
		kill: func() { _, _ = requests.Close(), replies.Close() }, // that cannot fail
		wait: func() int { return 0 },
	}
}
