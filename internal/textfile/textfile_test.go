package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecode(t *testing.T) {
	for raw, want := range map[string]string{
		"": "", "1": "1", "aü": "aü", "\uFEFFaü": "aü", "\xff\xfea\x00\xfc\x00": "aü", "\xfe\xff\x00a\x00\xfc": "aü", "a\xfc": "a\xfc",
	} {
		streamed, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(raw))))
		if got := Decode([]byte(raw)); string(got) != want || string(streamed) != want || err != nil {
			t.Errorf("%q gives %q, and as a stream %q, %v; want %q", raw, got, streamed, err, want)
		}
	}
}

func TestLineEnds(t *testing.T) {
	const text = "a\nb\r\nc\r\rd\r"
	if got := string(EndLinesInLF([]byte(text))); got != "a\nb\r\nc\n\nd\n" {
		t.Errorf("with LF the text is %q", got)
	}
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]float64{"1.5": 1.5, "-1,5": -1.5, "−2.5e2": -250, "+,5": 0.5} {
		if got, ok := Number(text); got != want || !ok {
			t.Errorf("%q is %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "1,234.5", "1.234,5", "1,234,567", "1 234", "1e999", "5 m"} {
		if got, ok := Number(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestMessages(t *testing.T) {
	if got, want := Quote("\x1b"+strings.Repeat("é", 200)), `"\x1b`+strings.Repeat("é", 119)+`..."`; got != want {
		t.Errorf("quoted %s, want %s", got, want)
	}
	if got := Place([]byte("ab\ncde\nf"), 5); got != "line 2, column 2" {
		t.Errorf("d is at %s", got)
	}
}
