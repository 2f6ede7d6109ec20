package headless_test

import (
	"fmt"

	"example.com/farplane/render/headless"
)

func ExampleOpen() {
	gpu, err := headless.Open()
	if err != nil {
		fmt.Println(err)
		return
	}
	defer gpu.Close()

	// Hand gpu.ProcAddress to the renderer, or to any OpenGL loader.
	fmt.Println(gpu.ProcAddress("glDrawArraysInstanced") != nil)
	// Output: true
}
