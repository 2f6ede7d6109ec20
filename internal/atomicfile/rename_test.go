package atomicfile

import (
	"os"
	"syscall"
	"testing"
	"time"
)

func TestARenameWaitsForABusyFileOnWindows(t *testing.T) {
	for _, c := range []struct {
		system     string
		errno      syscall.Errno
		busy, want time.Duration // for how long it fails, and the least wait
		says       string
	}{
		{"windows", 32, 300 * time.Millisecond, 300 * time.Millisecond, ""},
		{"windows", 5, time.Hour, 2 * time.Second, "another program has it open"},
		{"windows", 2, time.Hour, 0, "cannot write a.png"},
		{"linux", 5, time.Hour, 0, "cannot write a.png"},
	} {
		var now time.Duration
		err := retry(c.system, func(d time.Duration) { now += d }, func() error {
			if now < c.busy {
				return &os.LinkError{Op: "rename", Old: "a.tmp", New: "a.png", Err: c.errno}
			}
			return nil
		})
		if c.says != "" {
			says(t, explain("a.png", err), c.says)
		} else if err != nil {
			t.Errorf("%+v: %v", c, err)
		}
		if now < c.want || now > c.want*5/4+c.want/10 {
			t.Errorf("%+v: waited %v", c, now)
		}
	}
}
