package savefile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// Marshal is json.Marshal for a part of a save. It refuses a struct of ours that has an exported field with no
// json tag, since that would be stored under its Go name, and be lost if it were renamed.
func Marshal(value any) ([]byte, error) {
	if err := (keyChecker{}).check(reflect.TypeOf(value)); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

// keyChecker holds the types that it has checked.
type keyChecker map[reflect.Type]bool

func (k keyChecker) check(t reflect.Type) error {
	if k[t] {
		return nil
	}
	switch k[t] = true; t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return k.check(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			key, err := keyOf(t, field)
			if err == nil && key != "" {
				err = k.check(field.Type)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// keyOf returns the key of a struct's field, or "" if it is not saved. The types of libraries keep their Go names.
func keyOf(t reflect.Type, field reflect.StructField) (string, error) {
	tag, tagged := field.Tag.Lookup("json")
	key, _, _ := strings.Cut(tag, ",")
	module, _, _ := strings.Cut(reflect.TypeFor[Records]().PkgPath(), "scene/internal")
	switch {
	case key == "-" || !field.IsExported() && !field.Anonymous:
		return "", nil
	case tagged:
		return key, nil
	case field.Anonymous || !strings.HasPrefix(t.PkgPath(), module):
		return field.Name, nil
	}
	return "", fmt.Errorf("the field %s of %s has no key for saves; give it a json tag", field.Name, t)
}
