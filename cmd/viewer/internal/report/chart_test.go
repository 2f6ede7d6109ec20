package report

import (
	"image"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

func TestAnotherPageUsesTheSameParts(t *testing.T) {
	page, err := Template(`{{template "head" "a <title>"}}{{template "chart" .Chart}}<img src="{{pngURL .Map}}">`, nil)
	must.OK(t, err)
	chart := TimeChart{Title: "Shake", YLabel: "jitter px", LimitPx: 0.1, Marked: []bool{false, true}, Series: []Series{
		{"camera", []float64{0.01, 1, math.NaN(), 0.1, 0.1}}, {"objects", []float64{1}},
	}}.Chart()
	text := output(t, func(w io.Writer) error {
		return page.Execute(w, struct {
			Chart Chart
			Map   image.Image
		}{chart, image.NewGray(image.Rect(0, 0, 1, 1))})
	})
	for _, want := range []string{
		"<title>a &lt;title&gt;", ".plot {", `class="line c1" d="M0 100h0L20 0M60 50h0L80 50"`, `class="marks" d="M20 100V0"`, "</svg>objects</li>", `src="data:image/png;base64,`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}
