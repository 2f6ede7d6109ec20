package strict

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// field is one key of a struct, with what its tags say.
type field struct {
	key, doc string
	extra    reflect.Type // the struct that has it, if that is one of the Extras
	index    []int
	kind     reflect.Type
	enum     []string
	required bool
	limits   []limit
}

type limit struct {
	*rule
	value float64
}

type rule struct {
	tag, words string
	allows     func(x, limit float64) bool
	bound      func(*Schema) **float64
}

var rules = [...]rule{
	{"min", "at least", func(x, limit float64) bool { return x >= limit }, func(s *Schema) **float64 { return &s.Minimum }},
	{"above", "more than", func(x, limit float64) bool { return x > limit }, func(s *Schema) **float64 { return &s.ExclusiveMinimum }},
	{"max", "at most", func(x, limit float64) bool { return x <= limit }, func(s *Schema) **float64 { return &s.Maximum }},
	{"below", "less than", func(x, limit float64) bool { return x < limit }, func(s *Schema) **float64 { return &s.ExclusiveMaximum }},
}

func fieldsOf(t reflect.Type) (fields []field) {
	for _, member := range reflect.VisibleFields(t) {
		key, tagged := member.Tag.Lookup("key")
		if !tagged {
			continue
		}
		f := field{key: key, doc: member.Tag.Get("doc"), index: member.Index, kind: member.Type}
		_, f.required = member.Tag.Lookup("required")
		if values, ok := member.Tag.Lookup("enum"); ok {
			f.enum = strings.Split(values, "|")
		}
		for i := range rules {
			if value, err := strconv.ParseFloat(member.Tag.Get(rules[i].tag), 64); err == nil {
				f.limits = append(f.limits, limit{&rules[i], value})
			}
		}
		fields = append(fields, f)
	}
	return fields
}

func keysOf(fields []field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return keys
}

// check holds one scalar to the field's limits or choices.
func (f *field) check(v reflect.Value) error {
	if f.enum != nil && !slices.Contains(f.enum, v.String()) {
		return fmt.Errorf("use one of %s", strings.Join(f.enum, ", "))
	}
	for _, l := range f.limits {
		if !l.allows(v.Convert(reflect.TypeFor[float64]()).Float(), l.value) {
			words := make([]string, len(f.limits))
			for i, l := range f.limits {
				words[i] = fmt.Sprintf("%s %g", l.words, l.value)
			}
			return fmt.Errorf("make it %s", strings.Join(words, " and "))
		}
	}
	return nil
}
