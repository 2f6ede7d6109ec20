package loop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func opened(t *testing.T, source string, start Start, strategies ...origin.Strategy) *Loop {
	t.Helper()
	w, err := scene.Load(source, assets.ReadOptions{})
	if err == nil {
		err = start.Apply(w)
	}
	if err != nil {
		t.Fatal(err)
	}
	l, err := New(w, image.Pt(160, 90), strategies...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func (p *Pane) describe() string {
	f := p.View.Frame()
	return fmt.Sprint(p.Inset(), f.Strategy(), f.Shifts(), f.Root().Position)
}

func TestASaveBringsBackEveryPane(t *testing.T) {
	for _, name := range assets.Scenes() {
		if name == "field" { // a million objects, and nothing more to learn
			continue
		}
		t.Run(name, func(t *testing.T) {
			far, near := origin.Distance{Threshold: 130}, origin.Timer{Period: 0.07}
			first, path := opened(t, name, Start{Flight: "sprint"}, far, near), filepath.Join(t.TempDir(), "a.save")
			if err := first.Skip(0.3, nil); err != nil {
				t.Fatal(err)
			}
			if err := first.Save(path); err != nil {
				t.Fatal(err)
			}
			both, right := opened(t, path, Start{}), opened(t, path, Start{}, near)
			if len(both.Panes) != len(first.Panes) || len(right.Panes) != len(first.Panes)-1 || first.Panes[1].View.Frame().Shifts() < 2 {
				t.Fatalf("%d panes became %d, and %d with one strategy", len(first.Panes), len(both.Panes), len(right.Panes))
			}
			for i, pane := range first.Panes {
				if got := both.Panes[i].describe(); got != pane.describe() {
					t.Errorf("pane %d is %s, want %s", i, got, pane.describe())
				}
				if i > 0 && right.Panes[i-1].describe() != pane.describe() {
					t.Errorf("with one strategy, pane %d is %s, want %s", i, right.Panes[i-1].describe(), pane.describe())
				}
			}
		})
	}
}

func TestSkipRunsWholeTicksUntilItIsStopped(t *testing.T) {
	l, calls := opened(t, "plane", Start{}), 0
	err := l.Skip(100, func() error {
		if calls++; calls > 2 {
			return context.Canceled
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || l.World.Time() != 2*Tick {
		t.Errorf("it ran for %v s and returned %v", l.World.Time(), err)
	}
}
