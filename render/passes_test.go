package render

import "testing"

func TestNoPassReadsWhatNoneBeforeItWrote(t *testing.T) {
	written := picture // by the lists behind portals
	for _, p := range newPasses() {
		if missing := p.reads &^ written; missing != 0 {
			t.Errorf("%T reads the buffers %b, which no pass before it writes", p.pass, missing)
		}
		written |= p.writes
	}
}

func TestAPassIsSkippedIfNothingReadsItsWork(t *testing.T) {
	const a, b, c, d buffers = 1, 2, 4, 8
	passes := []declaredPass{{writes: a}, {reads: a, writes: b}, {writes: d}, {reads: b, writes: c}, {writes: a}}
	for _, test := range []struct {
		wanted, unused buffers
		needed         uint64
	}{{c, 0, 0b01011}, {c, b, 0b01000}, {c, a, 0b01010}, {c | d, 0, 0b01111}, {a, 0, 0b10001}} {
		if got := neededPasses(passes, test.wanted, test.unused); got != test.needed {
			t.Errorf("for %04b without %04b, the passes %05b run, want %05b", test.wanted, test.unused, got, test.needed)
		}
	}
}
