// Package equal compares values that == cannot always take.
package equal

import (
	"reflect"
	"unsafe"

	"example.com/farplane/origin"
)

// Strategies reports whether two strategies are the same. A user's may hold a slice or a function,
// on which == panics. It is then equal to a copy of itself, and to what holds the same data.
func Strategies(a, b origin.Strategy) bool {
	words := func(s origin.Strategy) [2]unsafe.Pointer { return *(*[2]unsafe.Pointer)(unsafe.Pointer(&s)) }
	return words(a) == words(b) || reflect.DeepEqual(a, b)
}
