package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"example.com/farplane/internal/atomicfile"
)

// Writer is a report in its three forms. A later report may replace it only if [CheckDir] knows
// them: the page starts with the template "head", the JSON is indented and has a "command"
// that starts with "viewer ", and the CSV has a column whose name starts with "jitter_px".
type Writer interface {
	WriteHTML(io.Writer) error
	WriteJSON(io.Writer) error
	WriteCSV(io.Writer) error
}

// CheckDir returns an error if a report cannot be written in dir, or would
// replace a file that is not part of an earlier report. Call it before long work.
func CheckDir(dir string) error {
	if err := atomicfile.CheckDir(dir); err != nil {
		return err
	}
	for _, file := range [...]struct{ name, signature string }{
		{"index.html", `<meta name="generator" content="Farplane">|<header><div>\s*<p>Farplane · `},
		{"report.json", `(?m)^\s*"command": "viewer `},
		{"report.csv", `^([\w.]+,)*jitter_px`},
	} {
		if err := checkReplaceable(filepath.Join(dir, file.name), regexp.MustCompile(file.signature)); err != nil {
			return err
		}
	}
	return nil
}

func checkReplaceable(path string, signature *regexp.Regexp) error {
	const signatureWithin = 64 << 10 // bytes
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var start []byte
	if err == nil && info.Mode().IsRegular() {
		start, err = readStart(path, signatureWithin)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%w; choose another folder", err)
	case !signature.Match(start):
		return fmt.Errorf("%s is not part of a Farplane report, and would be replaced; move it, or choose another folder", path)
	}
	return atomicfile.Check(path)
}

func readStart(path string, bytes int64) ([]byte, error) {
	f, err := os.Open(path) //nolint:gosec // in the folder that the user named
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, bytes))
}

// WriteDir writes index.html, report.json and report.csv in dir, which it makes if need
// be. Either all three are replaced or none is. It refuses what [CheckDir] does.
func WriteDir(dir string, r Writer) error {
	if err := CheckDir(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil { //nolint:gosec // the umask decides, as for any folder of the user's
		return fmt.Errorf("%w; choose another folder", err)
	}
	return atomicfile.WriteAll(
		atomicfile.File{Path: filepath.Join(dir, "report.json"), Write: r.WriteJSON},
		atomicfile.File{Path: filepath.Join(dir, "report.csv"), Write: r.WriteCSV},
		atomicfile.File{Path: filepath.Join(dir, "index.html"), Write: r.WriteHTML},
	)
}
