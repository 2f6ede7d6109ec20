package obj

import "bytes"

// zUpExporter returns the program that an opening comment names, if it is one that writes z-up files.
func zUpExporter(text []byte) string {
	exporters := []string{
		"IfcOpenShell", "FreeCAD", "OpenSCAD", "Open CASCADE", "CloudCompare", "Metashape", "PhotoScan",
		"Pix4D", "RealityCapture", "OpenDroneMap", "ContextCapture", "cjio",
	}
	for in := newLines(text[:min(len(text), 4096)]); len(in.text) > 0; {
		line := bytes.ToLower(in.line())
		if bytes.HasPrefix(line, []byte("v ")) {
			break
		}
		for _, name := range exporters {
			if bytes.HasPrefix(line, []byte("#")) && bytes.Contains(line, bytes.ToLower([]byte(name))) {
				return name
			}
		}
	}
	return ""
}
