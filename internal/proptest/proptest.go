// Package proptest runs model-based tests with rapid, from a fixed seed so that they repeat.
//
// To search further, set RAPID_SEED (0 picks one at random), RAPID_CHECKS or RAPID_STEPS.
package proptest

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check tries a property a number of times. Each [Repeat] in it takes about the given number of steps.
// A failure is shrunk to the fewest and simplest steps that show it. Do not call it from parallel tests.
func Check(t *testing.T, times, steps int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]int{"seed": 1, "nofailfile": 1, "checks": times, "steps": steps} {
		if _, given := os.LookupEnv("RAPID_" + strings.ToUpper(name)); given {
			continue
		}
		if err := flag.Set("rapid."+name, strconv.Itoa(value)); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Repeat runs actions in a random order, and calls verify after each.
func Repeat(t *rapid.T, verify func(), actions map[string]func()) {
	t.Helper()
	all := map[string]func(*rapid.T){"": func(*rapid.T) { verify() }}
	for name, action := range actions {
		all[name] = func(*rapid.T) { action() }
	}
	t.Repeat(all)
}
