package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// checkArguments refuses a name or a path that was left out, and an output that would replace the scene.
func checkArguments(call *kong.Context) error {
	var scenes []os.FileInfo
	for _, part := range call.Path {
		if part.Positional == nil {
			continue
		}
		names, _ := part.Positional.Target.Interface().([]string)
		for _, name := range append(slices.Clone(names), part.Positional.Target.String()) {
			if info, err := os.Stat(name); err == nil { // or else it is a built-in one
				scenes = append(scenes, info)
			}
		}
	}
	for _, part := range call.Path {
		if part.Flag == nil {
			continue
		}
		value, isText := part.Flag.Target.Interface().(string)
		if isText && (value == "" || strings.HasPrefix(value, "--")) {
			return fmt.Errorf("--%s has no value; write --%[1]s %s", part.Flag.Name, part.Flag.FormatPlaceHolder())
		}
		if err := checkFormat(part.Flag, value); err != nil {
			return err
		}
		if output, err := os.Stat(value); err == nil && namesOutput(part.Flag) && slices.ContainsFunc(scenes, func(scene os.FileInfo) bool { return os.SameFile(scene, output) }) {
			return fmt.Errorf("--%s %s would replace the scene; give another path", part.Flag.Name, value)
		}
	}
	return nil
}

// checkFormat refuses a name that promises another kind of picture than the flag writes.
func checkFormat(flag *kong.Flag, path string) error {
	want, isPicture := strings.CutPrefix(flag.PlaceHolder, "F.")
	got := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	if isPicture && got != want && slices.Contains(strings.Fields("png gif jpg jpeg webp bmp tif tiff exr mp4 webm mov avi"), got) {
		return fmt.Errorf("--%s %s would hold a %s; end the name with .%s", flag.Name, path, strings.ToUpper(want), want)
	}
	return nil
}

func namesOutput(flag *kong.Flag) bool {
	return strings.HasPrefix(flag.PlaceHolder, "F.") || slices.Contains([]string{"FILE", "DIR"}, flag.PlaceHolder)
}
