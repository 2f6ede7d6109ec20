// Package strict reads YAML into structs, refusing whatever the structs do not
// describe, with errors that give the line and the remedy. The same structs and
// tags also yield a JSON Schema, so the two cannot drift apart.
//
// A field's tags are key (its name in the file), doc, and optionally enum (values
// parted by "|"), required, and the limits min, max, above and below. The keys
// of an embedded struct count as those of the one that embeds it.
package strict

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// Place is a position in a file. A struct that embeds it is told where it began.
type Place struct{ Line, Column int }

// Error is a fault at a place.
type Error struct {
	Place
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an error at p.
func (p Place) Errorf(format string, args ...any) error { return p.Wrap(fmt.Errorf(format, args...)) }

// Wrap gives err the place p, unless it is nil or has a place already.
func (p Place) Wrap(err error) error {
	if placed := (*Error)(nil); err == nil || errors.As(err, &placed) {
		return err
	}
	return &Error{p, err}
}

func (p *Place) setPlace(to Place) { *p = to }

func placeOf(n *yaml.Node) Place { return Place{n.Line, n.Column} }

// Scalar is a type that reads itself from one word or number.
type Scalar interface {
	SetText(text string) error
	Schema() Schema
}

// Shorthand is a struct that may also be written as the value of one of its keys, unless that has keys itself.
type Shorthand interface{ Shorthand() (key string) }

// Uniform is a list that may also be written as one value: in an array, for all its elements.
type Uniform interface{ Uniform() }

// Checked is a list whose values are checked together once all are read.
type Checked interface{ Check() error }

// Decode reads a node that [Parse] returned into a struct.
func Decode[T any](n *yaml.Node, into *T, extras Extras) error {
	d := decoder{extras, map[reflect.Type][]field{}}
	return d.value(n, reflect.ValueOf(into).Elem(), field{key: "the file"})
}

type decoder struct {
	extras Extras
	fields map[reflect.Type][]field
}

func (d *decoder) value(n *yaml.Node, v reflect.Value, f field) error {
	n = resolve(n)
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if _, custom := v.Addr().Interface().(Scalar); custom {
		return d.scalar(n, v, f)
	}
	switch v.Kind() {
	case reflect.Struct:
		return d.mapping(n, v, f)
	case reflect.Slice, reflect.Array:
		return d.sequence(n, v, f)
	case reflect.Map:
		return d.named(n, v, f)
	default:
		return d.scalar(n, v, f)
	}
}

func (d *decoder) mapping(n *yaml.Node, v reflect.Value, f field) error {
	if short, ok := v.Addr().Interface().(Shorthand); ok && n.Kind != yaml.MappingNode {
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: short.Shorthand()}
		n = &yaml.Node{Kind: yaml.MappingNode, Line: n.Line, Column: n.Column, Content: []*yaml.Node{key, n}}
	}
	if n.Kind != yaml.MappingNode {
		return placeOf(n).Errorf("%s must be keys with values, as in {key: value}", f.key)
	}
	if placed, ok := v.Addr().Interface().(interface{ setPlace(Place) }); ok {
		placed.setPlace(placeOf(n))
	}
	fields, known := d.fields[v.Type()]
	if !known {
		fields = d.extras.fieldsOf(v.Type())
		d.fields[v.Type()] = fields
	}
	given := make([]bool, len(fields))
	if err := d.pairs(n, v, fields, given); err != nil {
		return err
	}
	for i, wanted := range fields {
		if wanted.required && !given[i] {
			return placeOf(n).Errorf("%s needs the key %q: %s", f.key, wanted.key, wanted.doc)
		}
	}
	return nil
}

// pairs reads a mapping's own keys, and then those that it merges with "<<" and does not override.
func (d *decoder) pairs(n *yaml.Node, v reflect.Value, fields []field, given []bool) error {
	var merged []*yaml.Node
	own := make([]bool, len(fields))
	for i := 0; i < len(n.Content); i += 2 {
		key, value := resolve(n.Content[i]), resolve(n.Content[i+1])
		if key.Tag == "!!merge" {
			if merged = append(merged, value); value.Kind == yaml.SequenceNode {
				merged = append(merged[:len(merged)-1], value.Content...)
			}
			continue
		}
		at := slices.IndexFunc(fields, func(f field) bool { return f.key == key.Value })
		switch {
		case at < 0:
			return unknownKey(key, fields)
		case own[at]:
			return placeOf(key).Errorf("the key %q is given twice; remove one", key.Value)
		case !given[at]:
			if err := d.value(value, fields[at].in(v), fields[at]); err != nil {
				return err
			}
		}
		own[at], given[at] = true, true
	}
	for _, source := range merged {
		if source = resolve(source); source.Kind != yaml.MappingNode {
			return placeOf(source).Errorf("<< merges keys with values; give it an alias of some, as in <<: *post")
		}
		if err := d.pairs(source, v, fields, given); err != nil {
			return err
		}
	}
	return nil
}

// named reads a mapping whose keys are the user's own.
func (d *decoder) named(n *yaml.Node, v reflect.Value, f field) error {
	if n.Kind != yaml.MappingNode {
		return placeOf(n).Errorf("%s must be names with values, as in {name: value}", f.key)
	}
	v.Set(reflect.MakeMap(v.Type()))
	for i := 0; i < len(n.Content); i += 2 {
		key, item := resolve(n.Content[i]), reflect.New(v.Type().Elem()).Elem()
		name := reflect.ValueOf(key.Value)
		if v.MapIndex(name).IsValid() {
			return placeOf(key).Errorf("the key %.60q is given twice; remove one", key.Value)
		}
		if err := d.value(n.Content[i+1], item, field{key: fmt.Sprintf("%.60q", key.Value)}); err != nil {
			return err
		}
		v.SetMapIndex(name, item)
	}
	return nil
}

func unknownKey(key *yaml.Node, fields []field) error {
	if len(fields) == 0 {
		return placeOf(key).Errorf("unknown key %.60q; write {} here", key.Value)
	}
	if name, _, glued := strings.Cut(key.Value, ":"); glued && slices.Contains(keysOf(fields), name) {
		return placeOf(key).Errorf("unknown key %.60q; put a space after the colon", key.Value)
	}
	if number := strings.TrimLeft(key.Value, "0123456789"); number != key.Value {
		return placeOf(key).Errorf("unknown key %.60q; write numbers with a point and no commas, and quote text that has a comma", key.Value)
	}
	return placeOf(key).Errorf("unknown key %.60q; did you mean %q?", key.Value, Nearest(key.Value, keysOf(fields)))
}

func (d *decoder) sequence(n *yaml.Node, v reflect.Value, f field) error {
	items := n.Content
	_, uniform := v.Addr().Interface().(Uniform)
	switch {
	case uniform && n.Kind == yaml.ScalarNode:
		items = slices.Repeat([]*yaml.Node{n}, max(v.Len(), 1))
	case v.Kind() == reflect.Array && (n.Kind != yaml.SequenceNode || len(items) != v.Len()):
		return placeOf(n).Errorf("%s must be a list of %d values, as in [%s0]; write numbers with a point and no commas",
			f.key, v.Len(), strings.Repeat("0, ", v.Len()-1))
	case n.Kind != yaml.SequenceNode && n.Tag != "!!null":
		return placeOf(n).Errorf("%s must be a list; start each item with \"- \", or write [a, b]", f.key)
	}
	if v.Kind() == reflect.Slice {
		if v.Type().Elem().Kind() == reflect.Struct {
			f.key = "each item of " + f.key
			// Look before making room: a struct is hundreds of times the size of a number.
			if wrong := slices.IndexFunc(items, func(n *yaml.Node) bool { return resolve(n).Kind != yaml.MappingNode }); wrong >= 0 {
				items = items[:wrong+1]
			}
		}
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	}
	for i, item := range items {
		if err := d.value(item, v.Index(i), f); err != nil {
			return err
		}
	}
	if list, ok := v.Addr().Interface().(Checked); ok {
		if err := list.Check(); err != nil {
			return placeOf(n).Errorf("%s %w", f.key, err)
		}
	}
	return nil
}

func (d *decoder) scalar(n *yaml.Node, v reflect.Value, f field) error {
	switch {
	case n.Kind != yaml.ScalarNode:
		return placeOf(n).Errorf("%s must be a single value, not a list or keys", f.key)
	case n.Tag == "!!null":
		return placeOf(n).Errorf("%s has no value; give it one, in quotes if it starts with #", f.key)
	}
	if err := setScalar(v, n.Value); err != nil {
		return placeOf(n).Errorf("%s: %w", f.key, err)
	}
	if err := f.check(v); err != nil {
		return placeOf(n).Errorf("%s is %s; %w", f.key, strconv.Quote(n.Value), err)
	}
	return nil
}

func setScalar(v reflect.Value, text string) error {
	if custom, ok := v.Addr().Interface().(Scalar); ok {
		return custom.SetText(text)
	}
	switch v.Kind() {
	case reflect.Bool:
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return fmt.Errorf("%q is neither true nor false", text)
		}
		v.SetBool(strings.EqualFold(text, "true"))
	case reflect.Int, reflect.Float64:
		number, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil || math.IsNaN(number) || math.IsInf(number, 0):
			return fmt.Errorf("%q is not a finite number; write one such as 2.5", text)
		case v.Kind() == reflect.Float64:
			v.SetFloat(number)
		case number != math.Trunc(number) || math.Abs(number) > 1<<53:
			return fmt.Errorf("%q is not a whole number of at most 15 digits", text)
		default:
			v.SetInt(int64(number))
		}
	default:
		v.SetString(text)
	}
	return nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Nearest returns the known word that is most like the given one.
func Nearest(word string, known []string) string {
	const longest = 64
	nearest, least := "", math.MaxInt
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word[:min(len(word), longest)]), strings.ToLower(candidate[:min(len(candidate), longest)]))
		if distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}
