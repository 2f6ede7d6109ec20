package strict

import (
	"iter"
	"reflect"
	"slices"
)

// Extras lists, for each struct that embeds [More], further structs whose keys it takes.
type Extras map[reflect.Type][]reflect.Type

// More holds those of a struct's [Extras] that the file gave a key of.
type More struct{ given []any }

// Extra returns a struct's extra of one type, or nil if the file gave none of its keys.
func Extra[T any](m More) *T {
	for extra := range Each[*T](m) {
		return extra
	}
	return nil
}

// Each yields the extras that are a T.
func Each[T any](m More) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, extra := range m.given {
			if wanted, is := extra.(T); is && !yield(wanted) {
				return
			}
		}
	}
}

// extraOf returns the extra of a type, and adds it if it is not there.
func (m *More) extraOf(t reflect.Type) reflect.Value {
	i := slices.IndexFunc(m.given, func(extra any) bool { return reflect.TypeOf(extra).Elem() == t })
	if i < 0 {
		i, m.given = len(m.given), append(m.given, reflect.New(t).Interface())
	}
	return reflect.ValueOf(m.given[i]).Elem()
}

// in returns where a field of a struct, or of one of its extras, is kept.
func (f *field) in(v reflect.Value) reflect.Value {
	if f.extra != nil {
		v = v.FieldByName("More").Addr().Interface().(*More).extraOf(f.extra)
	}
	return v.FieldByIndex(f.index)
}

func (e Extras) fieldsOf(t reflect.Type) []field {
	fields := fieldsOf(t)
	for _, extra := range e[t] {
		for _, f := range fieldsOf(extra) {
			f.extra = extra
			fields = append(fields, f)
		}
	}
	return fields
}
