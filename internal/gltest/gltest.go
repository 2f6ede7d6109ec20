// Package gltest gives a package's tests one real OpenGL context, and compares pictures.
//
//	func TestMain(m *testing.M) { gltest.Main(m) }
package gltest

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"example.com/farplane/render/headless"
)

// A hidden window may only be made on the main thread.
func init() { runtime.LockOSThread() }

// shared is the test binary's context, which goes to one test at a time.
var shared struct {
	sync.Mutex
	context *headless.Context
	err     error                  // why there is no context
	holder  atomic.Pointer[string] // the name of the test that has it
}

// Main opens the context on the main thread, runs the tests and closes it.
// Without OpenGL, tests that never call Do still run.
func Main(m *testing.M) {
	shared.context, shared.err = headless.Open()
	if shared.err == nil {
		shared.context.Release()
		defer shared.context.Close()
	}
	m.Run()
}

// Do runs f on the test's own goroutine with the context current, so f may call
// t.Fatal, or Do again. Without OpenGL the test fails.
//
// A subtest is another goroutine: call Do inside t.Run, never t.Run inside Do.
func Do(t testing.TB, f func()) {
	t.Helper()
	name := t.Name()
	if holder := shared.holder.Load(); holder != nil {
		if name == *holder {
			f()
			return
		}
		if strings.HasPrefix(name, *holder+"/") {
			t.Fatalf("%s holds the OpenGL context: call gltest.Do inside t.Run, not around it", *holder)
		}
	}
	shared.Lock()
	defer shared.Unlock()
	if err := acquire(); err != nil {
		t.Fatal(err)
	}
	defer shared.context.Release()
	shared.holder.Store(&name)
	defer shared.holder.Store(nil)
	f()
}

func acquire() error {
	switch {
	case shared.err != nil:
		return shared.err
	case shared.context == nil:
		return errors.New("no OpenGL context: call gltest.Main from TestMain")
	default:
		return shared.context.MakeCurrent()
	}
}

// ProcAddress returns the address of an OpenGL function. Call it inside Do.
func ProcAddress(name string) unsafe.Pointer { return shared.context.ProcAddress(name) }
