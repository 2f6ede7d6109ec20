package main

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"example.com/farplane/internal/xtest"
)

func TestAHangUpLeavesNoTemporaryFile(t *testing.T) {
	files := map[string]string{"post.yaml": postScene}
	inFolderOf(t, files)
	process := viewerProcess(t, strings.Fields("record post.yaml --size 64x36 --frames 1e8 --out a.gif")...)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	xtest.Await(t, "the recording to begin", func() bool {
		entries, _ := os.ReadDir(".")
		if len(entries) < 2 {
			return false
		}
		info, err := entries[0].Info() // the hidden one
		return err == nil && info.Size() > 0
	})
	for range 2 {
		_ = process.Process.Signal(syscall.SIGHUP) // it may have ended after the first
	}
	if _ = process.Wait(); process.ProcessState.ExitCode() != 1 {
		t.Errorf("the viewer ended with %v", process.ProcessState)
	}
	mustHoldOnly(t, files)
}
