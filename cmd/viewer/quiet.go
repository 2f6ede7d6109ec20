package main

import "os"

// quietMesa tells Mesa to keep its warnings to itself: it complains about each device
// that it tries and passes over. A variable that the user has set is left alone.
func quietMesa() {
	for name, value := range map[string]string{
		"EGL_LOG_LEVEL": "fatal",
		"LIBGL_DEBUG":   "quiet",
		"MESA_LOG_FILE": os.DevNull,
	} {
		if _, set := os.LookupEnv(name); !set {
			_ = os.Setenv(name, value) // the names are valid, and at worst there are warnings
		}
	}
}
