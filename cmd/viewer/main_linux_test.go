package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"example.com/farplane/internal/xtest"
)

const (
	quickCompare = "compare post.yaml --size 32x18 --frames 2 --strategy grid --flight still"
	quickBench   = "bench --size 64x36 --frames 1 --objects 10000"
)

func TestAFullDiskHarmsNoFile(t *testing.T) {
	inFolderOf(t, oldFiles())
	for _, call := range []string{
		"shot post.yaml --size 64x36 --out old", "record post.yaml --size 64x36 --frames 2 --out old",
		quickCompare + " --out report", quickBench + " --shot old",
	} {
		// A limit on the size of files fails a write as a full disk does, and needs no mount.
		process := viewerProcess(t, strings.Fields(call)...)
		process.Args = append([]string{"sh", "-c", `ulimit -f 0 && exec "$@"`, "sh", process.Path}, process.Args[1:]...)
		process.Path, process.Env = "/bin/sh", append(process.Env, "MESA_SHADER_CACHE_DISABLE=true")
		e := runToEnd(t, process)
		e.out = "" // the figures are still printed
		e.mustFail(t, 1, call[strings.LastIndex(call, " ")+1:], "large")
	}
	callApart(t, "shot", "post.yaml", "--size=32x18", "--out=/dev/full").mustFail(t, 1, "/dev/full", "space")
	mustHoldOnly(t, oldFiles())
}

func TestAFullStandardOutputIsAFailure(t *testing.T) {
	inFolderOf(t, oldFiles())
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	for _, call := range []string{"--help", "--version", "inspect post.yaml", "inspect plane --json", quickCompare + " --json", quickBench + " --json"} {
		process := viewerProcess(t, strings.Fields(call)...)
		process.Stdout = full
		runToEnd(t, process).mustFail(t, 1, "no space left")
	}
}

func TestCtrlCEndsLongWorkAndHarmsNoFile(t *testing.T) {
	for call, progress := range map[string]string{
		"inspect endless.yaml":                      "reading endless.yaml: 0%",
		"shot post.yaml --time 720h --out old":      "running for 30 d",
		"record post.yaml --frames 1e8 --out old":   "recording old",
		"compare post.yaml --frames 1e5 --out new":  "",
		"bench --objects 9 --frames 1e6 --shot old": "",
	} {
		t.Run(strings.Fields(call)[0], func(t *testing.T) {
			log, err := os.CreateTemp(t.TempDir(), "")
			if err != nil {
				t.Fatal(err)
			}
			defer log.Close()
			inFolderOf(t, oldFiles())
			if err := syscall.Mkfifo("endless.yaml", 0o666); err != nil { // to read it never ends
				t.Fatal(err)
			}
			var out bytes.Buffer
			process := viewerProcess(t, strings.Fields(call)...)
			if process.Stdout, process.Stderr = &out, log; process.Start() != nil {
				t.Fatal("cannot start the viewer")
			}
			read := func(path string) string { text, _ := os.ReadFile(path); return string(text) }
			xtest.Await(t, "the work to begin", func() bool {
				if progress == "" {
					return strings.Contains(read(fmt.Sprintf("/proc/%d/maps", process.Process.Pid)), "libEGL")
				}
				return strings.Contains(read(log.Name()), progress)
			})
			if err := process.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			xtest.Await(t, "its end", func() bool { return strings.Contains(read(log.Name()), "interrupted") })
			_ = process.Wait()
			ending{process.Args[1:], process.ProcessState.ExitCode(), out.String(), read(log.Name())}.mustFail(t, 1, "nothing was written")
			mustHoldOnly(t, oldFiles())
		})
	}
}

// A heap that shrinks after each draw slows every frame, and makes compare unfair to the first strategy that it runs.
func TestSteadyFramesTakeNoFreshMemoryFromTheKernel(t *testing.T) {
	faults := func(frames string) int64 {
		process := viewerProcess(t, "bench", "--objects=250000", "--size=320x180", "--frames", frames)
		if out, err := process.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		usage, ok := process.ProcessState.SysUsage().(*syscall.Rusage)
		if !ok {
			t.Fatal("the process left no record of its usage")
		}
		return usage.Minflt
	}
	if long, short := faults("51"), faults("1"); long-short > 50*400 {
		t.Errorf("%d page faults a frame", (long-short)/50)
	}
}
