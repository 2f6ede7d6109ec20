// Package native opens the system's C libraries while the program runs, so that
// building it needs none of them, and a missing one is an error and not a failure to start.
// It also says how to install one.
package native

import "reflect"

// Library is an open library. It is never closed.
type Library struct{ handle uintptr }

// Open returns the first of some libraries that opens, by file name or by path.
func Open(names ...string) (lib Library, found bool) {
	for _, name := range names {
		if handle, found := open(name); found {
			return Library{handle}, true
		}
	}
	return Library{}, false
}

// Bind points a variable of a func type at a function of the library, and reports whether there is one.
func (l Library) Bind(function any, symbol string) bool { return bind(l.handle, function, symbol) }

// BindAll binds each exported func field of a struct, and of those that it embeds, to the
// function of the same name. It reports whether the library has them all.
func (l Library) BindAll(pointerToStruct any) bool {
	functions := reflect.ValueOf(pointerToStruct).Elem()
	for _, field := range reflect.VisibleFields(functions.Type()) {
		if field.IsExported() && field.Type.Kind() == reflect.Func && !l.Bind(functions.FieldByIndex(field.Index).Addr().Interface(), field.Name) {
			return false
		}
	}
	return true
}
