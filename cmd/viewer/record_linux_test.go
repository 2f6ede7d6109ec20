package main

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/gltest"
)

// drawBeacons runs a command on the beacons scene, and returns its exit status, what it said and the file.
func drawBeacons(ctx context.Context, t *testing.T, out, line string) (status int, said string, file []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "beacons.yaml")
	if err := os.WriteFile(path, []byte(beacons), 0o600); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	status = run(&console{ctx: ctx, out: io.Discard, log: &log, args: append(strings.Fields(line), path, "--size", "480x270", "--out", out)})
	file, _ = os.ReadFile(out)
	return status, log.String(), file
}

func TestTheHUDIsDrawnOverTheSameShot(t *testing.T) {
	var pictures []*image.RGBA
	for _, extra := range []string{"", "--hud", "--show graph"} {
		status, said, file := drawBeacons(t.Context(), t, filepath.Join(t.TempDir(), "a.png"), "shot --site far --flight orbit --time 3s "+extra)
		picture, err := png.Decode(bytes.NewReader(file))
		if status != 0 || err != nil {
			t.Fatalf("%q: status %d, %v: %s", extra, status, err, said)
		}
		pictures = append(pictures, picture.(*image.RGBA))
	}
	post := image.Rect(205, 95, 275, 175)
	for _, dressed := range pictures[1:] {
		if all, middle := gltest.Differ(pictures[0], dressed), gltest.Differ(pictures[0].SubImage(post), dressed.SubImage(post)); all < 0.005 || middle != 0 {
			t.Errorf("%v of the picture differs, and %v of the post", all, middle)
		}
	}
}

func TestRecordDriftsByDefault(t *testing.T) {
	status, said, file := drawBeacons(t.Context(), t, filepath.Join(t.TempDir(), "a.gif"), "record --site far --split none,grid --frames 20")
	got, err := gif.DecodeAll(bytes.NewReader(file))
	if status != 0 || err != nil {
		t.Fatalf("status %d, %v: %s", status, err, said)
	}
	moved := 0
	for _, frame := range got.Image[1:] {
		if frame.Rect.Max.X > 240 && frame.Rect.Dy() > 10 {
			moved++
		}
	}
	if len(got.Image) != 20 || got.Config.Width != 480 || moved == 0 {
		t.Errorf("%d frames %d wide, in %d of which the right half moved", len(got.Image), got.Config.Width, moved)
	}
}

// interruptedOnceWriting ends as soon as a second file appears in a folder.
type interruptedOnceWriting struct {
	context.Context
	folder string
}

func (c interruptedOnceWriting) Err() error {
	if files, _ := os.ReadDir(c.folder); len(files) > 1 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedRecordingLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	out := filepath.Join(folder, "a.gif")
	if err := os.WriteFile(out, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	status, said, file := drawBeacons(interruptedOnceWriting{t.Context(), folder}, t, out, "record")
	if left, _ := os.ReadDir(folder); status != 1 || !strings.Contains(said, "interrupted") || string(file) != "old" || len(left) != 1 {
		t.Errorf("status %d and %q, leaving %v with %d bytes", status, said, left, len(file))
	}
}
