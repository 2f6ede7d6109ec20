//go:build unix

package assets

import (
	"path/filepath"
	"syscall"
	"testing"
)

// Opening a pipe that has no writer would block for ever.
func TestModelNeverOpensAPipe(t *testing.T) {
	path := modelFiles{"m.gltf": newGLTFDoc().triangle().withURI("pipe")}.write(t, "m.gltf")
	pipe := filepath.Join(filepath.Dir(path), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	wantModelError(t, path, "buffers[0]", "not a regular file")
	wantModelError(t, pipe, "not a regular file")
}
