package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

func TestOnlyAnEarlierReportIsReplaced(t *testing.T) {
	r := sweepOf(grid)
	for name, text := range map[string]string{
		"index.html":  "<!doctype html><title>Why I use Farplane</title>",
		"report.json": "{\n  \"command\": \"pytest\"\n}",
		"report.csv":  "month,sales\njitter_px,3\n",
	} {
		for _, beside := range []string{"nothing", "a report"} {
			dir := t.TempDir()
			if beside == "a report" {
				must.OK(t, WriteDir(dir, r), WriteDir(dir, r))
			}
			path := filepath.Join(dir, name)
			must.OK(t, os.WriteFile(path, []byte(text), 0o600))
			for _, err := range []error{CheckDir(dir), WriteDir(dir, r)} {
				if left, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(left) != text {
					t.Errorf("someone's %s beside %s: got %v, and it holds %.40q", name, beside, err, left)
				}
			}
		}
	}
}

func TestAPageWithNoGeneratorIsKnownByItsHeader(t *testing.T) {
	dir := t.TempDir()
	page := strings.Replace(output(t, sweepOf(grid).WriteHTML), `<meta name="generator" content="Farplane">`, "", 1)
	must.OK(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o600), os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600))
	must.OK(t, CheckDir(dir))
}
