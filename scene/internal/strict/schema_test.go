package strict

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestSchemaRefusesExtrasThatHideEachOther(t *testing.T) {
	type glow struct {
		Width float64 `key:"width"`
	}
	type glowKeys struct {
		Rate float64 `key:"rate"`
	}
	type file struct {
		Glow glow `key:"glow"`
		More
	}
	type sameKey struct {
		Glow bool `key:"glow"`
	}
	type sameName struct {
		Halo glowKeys `key:"halo"`
	}
	type sameType struct {
		Halo glow `key:"halo"`
	}
	for extra, want := range map[reflect.Type]string{
		reflect.TypeFor[sameKey](): `the key "glow" twice`, reflect.TypeFor[sameName](): `both "glow"`, reflect.TypeFor[sameType](): "<nil>",
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("with %s the panic is %s, want %s", extra, got, want)
				}
			}()
			SchemaOf[file]("test", Extras{reflect.TypeFor[file](): {extra}})
		}()
	}
}
