package layers

import (
	"slices"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/scene/internal/scenefile"
)

// A save of version 1 holds cameras and objects that stand where its layers then lay. Heights were above the ellipsoid
// unless the coordinate system had a vertical one, the offset reached only some layers, and no key replaced a file's
// own system. Its layers are read that way again, and later saves of the same world list them by name.

// OldHeights says which files are to lie as in a save of version 1: all, or some by name.
type OldHeights struct {
	All   bool
	Names []string
}

// hasOldHeights reports whether an object's file lies as it did in a save of version 1. A key that has been added since ends that.
func (b *reader) hasOldHeights(spec object) bool {
	return spec.Heights == "" && (b.set.Old.All || slices.Contains(b.set.Old.Names, scenefile.ShortName(spec.Model)))
}

// checkOldHeights warns if files have been added to those of such a save.
func (b *reader) checkOldHeights() {
	var kept, added bool
	for key, file := range b.loaded {
		kept = kept || key.oldHeights && file.Heights.From == heights.Ellipsoid && file.Heights.Stated != heights.Ellipsoid && file.Heights.Offset == 0
		added = added || !key.oldHeights && file.Heights.From == heights.Sea
	}
	if kept && added {
		b.Warn("the layers of an old save keep their heights above the ellipsoid, so they may lie up to 100 m above or below the others; open the files themselves")
	}
}

// oldReading is what the heights of version 1 depended on, beside what a file states.
type oldReading struct {
	vertical bool // the coordinate system has a vertical one
	offset   bool // the offset is added
	track    bool // it is a GPX file or a table, which never followed the ground
}

func oldReadingOf(l *Data, track bool) oldReading {
	system, says := l.Projection.(assets.HeightProjection)
	return oldReading{vertical: says && system.Vertical() != "", offset: l.Projection != nil || l.Terrain != nil, track: track}
}

func (r oldReading) rule(opts *assets.ReadOptions, stated heights.Reference) heights.Rule {
	offset := opts.HeightOffset
	if !r.offset || stated == heights.Absent {
		offset = 0
	}
	switch {
	case !r.track && (stated == heights.Absent || stated == heights.Ground):
		return heights.Choose(heights.Unstated, stated, 0, opts.Terrain)
	case r.vertical && stated != heights.Absent:
		return heights.Choose(heights.Sea, stated, offset, nil)
	}
	return heights.Choose(heights.Ellipsoid, stated, offset, nil)
}

// readWithOldHeights reads a file by a guess that is right for the largest, and again if the layer shows that it was wrong.
func readWithOldHeights(opts assets.ReadOptions, track bool, read func(assets.ReadOptions) (*Data, error)) (*Data, error) {
	guess := func(stated heights.Reference) heights.Rule {
		return oldReading{vertical: stated == heights.Sea, offset: true}.rule(&opts, stated)
	}
	first := opts
	first.Rule = guess
	layer, err := read(first)
	if err != nil {
		return nil, err
	}
	reading, used := oldReadingOf(layer, track), layer.Heights
	if right := reading.rule(&opts, used.Stated); !used.Applies() || right.From == used.From && right.Offset == used.Offset && !reading.track {
		return layer, nil
	}
	first.Rule = func(stated heights.Reference) heights.Rule { return reading.rule(&opts, stated) }
	return read(first)
}
