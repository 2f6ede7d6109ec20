// Package core_test checks the renderer's pictures against geometry worked out apart from it.
package core_test

import (
	"testing"

	"example.com/farplane/internal/gltest"
)

func TestMain(m *testing.M) { gltest.Main(m) }
