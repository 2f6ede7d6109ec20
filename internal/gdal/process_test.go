//go:build cgo

package gdal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/farplane/internal/must"
)

var (
	crashJob = newJob("test crash", func(w *worker, _ bool) (bool, error) {
		w.GDALClose(8) // a wild pointer, followed in C
		return true, nil
	})
	hangJob = newJob("test hang", func(*worker, bool) (bool, error) {
		time.Sleep(time.Hour)
		return true, nil
	})
	eatJob = newJob("test eat", func(*worker, bool) (bool, error) {
		go watchMemory(residentBytes() + 16<<20)
		eaten := slices.Repeat([]byte{1}, 32<<20)
		time.Sleep(time.Hour)
		return eaten[0] == 1, nil
	})
	pidJob   = newJob("test pid", func(*worker, bool) (int, error) { return os.Getpid(), nil })
	widthJob = newJob("test width", func(w *worker, _ bool) (int32, error) {
		dataset, err := w.open(openRaster)
		if err != nil {
			return 0, err
		}
		return w.GDALGetRasterXSize(dataset), nil
	})
	echoJob = newJob("test echo", func(_ *worker, in packed[float32]) (packed[float32], error) {
		fmt.Println("what a library prints is no reply")
		return in, nil
	})
)

func testFile(t *testing.T, exclusive bool) *file {
	t.Helper()
	f, err := newFile(write(t, t.TempDir(), "a.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n"), exclusive)
	must.OK(t, err)
	t.Cleanup(f.close)
	return f
}

func TestACrashIsAnErrorOfOneFileAlone(t *testing.T) {
	bad := testFile(t, shared)
	good := testFile(t, shared)
	for good.process != bad.process {
		good = testFile(t, shared)
	}
	for range maxFailures {
		if width, err := widthJob.run(t.Context(), good, true); width != 3 || err != nil {
			t.Fatalf("the other file is %d wide: %v", width, err)
		}
		if _, err := crashJob.run(t.Context(), bad, true); err == nil || !strings.Contains(err.Error(), "GDAL crashed") {
			t.Fatalf("a crash gave %v", err)
		}
	}
	if _, err := pidJob.run(t.Context(), bad, true); err == nil {
		t.Error("a file that keeps crashing is tried again")
	}
}

func TestAHangAndTooMuchMemoryAreErrors(t *testing.T) {
	f := testFile(t, alone)
	if _, err := eatJob.run(t.Context(), f, true); err == nil || !strings.Contains(err.Error(), "GiB of memory") {
		t.Errorf("too much memory gave %v", err)
	}
	f.patience = 50 * time.Millisecond
	if _, err := hangJob.run(t.Context(), f, true); err == nil || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("a hang gave %v", err)
	}
}

func TestAJobCanBeLeftAndClosingEndsIt(t *testing.T) {
	f := testFile(t, alone)
	pid, err := pidJob.run(t.Context(), f, true)
	if must.OK(t, err); pid == os.Getpid() {
		t.Fatal("the job ran in the parent")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := hangJob.run(ctx, f, true); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	f.close()
	select {
	case f.process.turn <- struct{}{}:
		<-f.process.turn
	case <-time.After(f.patience / 2):
		t.Error("the job goes on")
	}
	if _, err := pidJob.run(t.Context(), f, true); !errors.Is(err, errClosed) {
		t.Errorf("after closing: %v", err)
	}
}

// The system closes a parent's pipes when it ends, in whatever way.
func TestAChildThatHangsEndsWithItsParent(t *testing.T) {
	c, err := start()
	must.OK(t, err)
	in, err := encode(true)
	must.OK(t, err)
	must.OK(t, c.requests.Encode(request{Job: hangJob.name, In: in}))
	must.OK(t, c.hangUp())
	defer time.AfterFunc(time.Minute, c.kill).Stop()
	if status := c.wait(); status != 0 {
		t.Errorf("it ended with status %d", status)
	}
}

func TestNumbersCrossUnchangedAlsoWithNoProcess(t *testing.T) {
	for _, inProcess := range []bool{false, true} {
		f := testFile(t, alone)
		if inProcess {
			f.process.turn <- struct{}{}
			f.process.stop()
			f.process.child = startGoroutine()
			<-f.process.turn
			defer func() { f.process.stop() }()
		}
		got, err := echoJob.run(t.Context(), f, packed[float32]{1.5, float32(math.NaN()), -0.1})
		if must.OK(t, err); fmt.Sprint(got) != "[1.5 NaN -0.1]" {
			t.Errorf("got %v", got)
		}
	}
}

func TestWarningsAreFewAndSafeToPrint(t *testing.T) {
	var w warnings
	for i := range 1000 {
		w.add(fmt.Sprintf("Ring %d is\n\x1bopen.", i))
	}
	if got := w.sentences(); !slices.Equal(got, []string{"GDAL warns: Ring 0 is open"}) {
		t.Errorf("got %q", got)
	}
	for i := range 1000 {
		w.add(strings.Repeat("a", i))
	}
	if got := w.sentences(); len(got) != maxWarnings+1 || !strings.Contains(got[maxWarnings], "more warnings") {
		t.Errorf("got %q", got)
	}
}
