package fileformat

import "reflect"

// JSONKind says in a user's words which JSON value belongs in a Go type.
// Whole numbers are left to each reader, which has its own range for them.
func JSONKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Float64:
		return "a finite number"
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	default:
		return "an object"
	}
}
