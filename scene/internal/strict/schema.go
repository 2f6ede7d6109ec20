package strict

import (
	"fmt"
	"reflect"
	"strings"
)

// Schema is the part of JSON Schema that the tags can express.
type Schema struct {
	Dialect     string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Ref         string `json:"$ref,omitempty"`

	Type    string   `json:"type,omitempty"`
	AnyOf   []Schema `json:"anyOf,omitempty"`
	Enum    []string `json:"enum,omitempty"`
	Pattern string   `json:"pattern,omitempty"`

	Minimum          *float64 `json:"minimum,omitempty"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum,omitempty"`

	Items    *Schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Required   []string          `json:"required,omitempty"`
	Properties map[string]Schema `json:"properties,omitempty"`
	Order      []string          `json:"-"` // of the properties, as they are declared
	OtherKeys  *bool             `json:"additionalProperties,omitempty"`
	Named      map[string]Schema `json:"patternProperties,omitempty"`
	Defs       map[string]Schema `json:"$defs,omitempty"`
}

// SchemaOf describes the files that Decode accepts for a T. It panics if two types have the same
// name, or a struct and its extras have a key twice: one would hide the other.
func SchemaOf[T any](title string, extras Extras) Schema {
	defs := definitions{extras, map[string]Schema{}, map[string]reflect.Type{}}
	s := defs.describe(reflect.TypeFor[T](), field{})
	s.Dialect, s.Title, s.Defs = "https://json-schema.org/draft/2020-12/schema", title, defs.named
	return s
}

type definitions struct {
	extras Extras
	named  map[string]Schema
	types  map[string]reflect.Type // that those were made from
}

func (defs definitions) describe(t reflect.Type, f field) Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	example := reflect.New(t).Interface()
	if custom, ok := example.(Scalar); ok {
		return f.limited(defs.define(t, custom.Schema))
	}
	switch t.Kind() {
	case reflect.Struct:
		whole := defs.define(t, func() Schema { return defs.object(t) })
		if short, ok := example.(Shorthand); ok {
			value := defs.object(t).Properties[short.Shorthand()]
			value.Description = ""
			return Schema{AnyOf: []Schema{whole, value}}
		}
		return whole
	case reflect.Slice, reflect.Array:
		item := defs.describe(t.Elem(), f)
		list := Schema{Type: "array", Items: &item}
		if t.Kind() == reflect.Array {
			list.MinItems, list.MaxItems = t.Len(), t.Len()
		}
		if _, uniform := example.(Uniform); uniform {
			return Schema{AnyOf: []Schema{item, list}}
		}
		return list
	case reflect.Map:
		return Schema{Type: "object", Named: map[string]Schema{".*": defs.describe(t.Elem(), field{})}}
	case reflect.Bool:
		return Schema{Type: "boolean"}
	case reflect.Int:
		return f.limited(Schema{Type: "integer"})
	case reflect.Float64:
		return f.limited(Schema{Type: "number"})
	default:
		return Schema{Type: "string", Enum: f.enum}
	}
}

// define describes a named type once, and refers to that. A type named smokeKeys is defined as smoke.
func (defs definitions) define(t reflect.Type, describe func() Schema) Schema {
	name := strings.ToLower(t.Name()[:1]) + strings.TrimSuffix(t.Name()[1:], "Keys")
	if first, defined := defs.types[name]; !defined {
		defs.types[name] = t // first, since a type may hold itself
		defs.named[name] = describe()
	} else if first != t {
		panic(fmt.Sprintf("strict: %s and %s are both %q in the schema; rename one", first, t, name))
	}
	return Schema{Ref: "#/$defs/" + name}
}

func (defs definitions) object(t reflect.Type) Schema {
	s := Schema{Type: "object", Properties: map[string]Schema{}, OtherKeys: new(false)}
	for _, f := range defs.extras.fieldsOf(t) {
		if _, taken := s.Properties[f.key]; taken {
			panic(fmt.Sprintf("strict: %s has the key %q twice; rename one", t, f.key))
		}
		property := defs.describe(f.kind, f)
		property.Description = f.doc
		s.Properties[f.key], s.Order = property, append(s.Order, f.key)
		if f.required {
			s.Required = append(s.Required, f.key)
		}
	}
	return s
}

func (f *field) limited(s Schema) Schema {
	for _, l := range f.limits {
		*l.bound(&s) = &l.value
	}
	return s
}
