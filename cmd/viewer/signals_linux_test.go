package main

import (
	"context"
	"errors"
	"image"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/internal/xtest"
)

func TestAHangUpLeavesNoTemporaryFile(t *testing.T) {
	// Under nohup the viewer would inherit an ignored SIGHUP, and never end. A caught one is not inherited.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)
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

func TestCtrlCEndsTheWaitForTheLargestTerrain(t *testing.T) {
	inFolderOf(t, map[string]string{"a.yaml": "{version: 1, terrain: {detail: 64, radius: 8192, props: {cell: 256, radius: 8192, spacing: 8}}}"})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := &console{ctx: ctx, log: io.Discard}
	l, err := (&runFlags{sceneFlags: sceneFlags{Scene: "a.yaml"}}).open(c, image.Pt(640, 360))
	must.OK(t, err)
	defer l.Close()
	cancel()
	if err := l.Advance(0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after %+v", err, l.World.StreamStats())
	}
}
