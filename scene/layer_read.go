package scene

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

// modelFile is one way to read one file.
type modelFile struct {
	path string
	readSettings
	oldHeights bool
}

// readFile is a file that has been read.
type readFile struct {
	*Layer
	settings readSettings
	obeyed   Settings
	ground   *groundProbe
	used     bool // an object has it already
}

// cleanName returns a file's name in a scene with forward slashes, and an address as it is.
func cleanName(name string) string {
	if fileformat.IsAddress(name) {
		return name
	}
	return path.Clean(strings.ReplaceAll(name, `\`, "/"))
}

// pathOf returns where a file is, given its name as the scene has it.
func (b *builder) pathOf(name string) string {
	if fileformat.IsAddress(name) {
		return name
	}
	return joinSlashed(b.folder, cleanName(name))
}

// useFile reads an object's file, and notes it as one of the world's.
func (b *builder) useFile(spec *scenefile.Object) (*readFile, error) {
	file, err := b.readFor(spec)
	if err != nil {
		return nil, err
	}
	w, path := b.world, b.pathOf(spec.Model)
	if file.used && file.Model != nil {
		if b.copiedNodes += len(file.Model.Nodes); b.copiedNodes > maxCopiedNodes {
			return nil, fmt.Errorf("further uses of models add more than %d nodes in all; use fewer, or merge each model's nodes", maxCopiedNodes)
		}
	} else if _, err := os.Stat(path); err == nil && !file.used { // a pattern of paths is no file
		w.files, w.needs = append(w.files, path), append(w.needs, cleanName(spec.Model))
	}
	if name := nameInSave(spec.Model); b.hasOldHeights(spec) && !slices.Contains(w.oldHeights, name) {
		w.oldHeights = append(w.oldHeights, name)
	}
	file.used = true
	return file, b.noteObeyed(spec, file)
}

func (b *builder) keyOf(spec *scenefile.Object) modelFile {
	return modelFile{b.pathOf(spec.Model), b.settingsFor(spec), b.hasOldHeights(spec)}
}

// readFor reads an object's file, unless that has been done with the same settings.
func (b *builder) readFor(spec *scenefile.Object) (*readFile, error) {
	if public, found := fileformat.WithoutScheme(spec.Model); found {
		if _, err := os.Stat(b.pathOf(spec.Model)); err != nil {
			return nil, fileformat.NoScheme(public)
		}
	}
	key := b.keyOf(spec)
	if file, known := b.loaded[key]; known {
		return file, nil
	}
	file, err := b.read(key)
	if own := key; err != nil && spec.CRS != "" && key.overrideCRS { // a released scene file may hold a wrong key, which had no effect then
		own.crs, own.overrideCRS = "", false
		if other, ownErr := b.read(own); ownErr == nil && (other.Projection != nil || other.Heights.Applies()) {
			b.warnAt(spec.Place, fmt.Sprintf("the key crs cannot be used, so the file keeps its own coordinate system: %v", err))
			file, err = other, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if b.loaded == nil {
		b.loaded = map[modelFile]*readFile{}
	}
	b.loaded[key] = file
	return file, nil
}

func (b *builder) read(key modelFile) (*readFile, error) {
	format, name := b.loader.FormatOf(key.path), nameInSave(key.path)
	if format == nil && fileformat.IsAddress(key.path) {
		return nil, fmt.Errorf("%s: no format reads this address; download the file, and give its path", name)
	} else if format == nil {
		format = modelFormat{} // which says what is wrong
	}
	read := func(opts assets.ReadOptions) (*Layer, error) {
		if err := b.ctx.Err(); err != nil {
			return nil, err
		}
		layer, err := format.Read(b.ctx, key.path, opts)
		if err == nil && layer == nil {
			err = fmt.Errorf("%s: the format %T returned neither a layer nor an error", name, format)
		}
		return layer, err
	}
	file, opts := &readFile{settings: key.readSettings, ground: &groundProbe{layers: b.terrain}}, b.readOptions(key.readSettings)
	if file.ground.ctx.Store(&b.ctx); len(b.terrain) > 0 {
		opts.Terrain = file.ground.height
	}
	var err error
	if key.oldHeights {
		_, isTrack := format.(trackFormat)
		file.Layer, err = readWithOldHeights(opts, isTrack, read)
	} else {
		file.Layer, err = read(opts)
	}
	if failure := file.ground.failure(name); failure != nil || err != nil {
		return nil, cmp.Or(failure, err)
	}
	file.obeyed = file.Layer.obeyed(key.path, opts)
	return file, nil
}

// readOptions returns the loader's options with some settings, and with a Projector if a format is one.
func (b *builder) readOptions(s readSettings) assets.ReadOptions {
	opts := s.in(b.loader.Options)
	for _, format := range b.loader.Formats {
		if projector, is := format.(assets.Projector); is && opts.Projector == nil {
			opts.Projector = projector
		}
	}
	return opts
}

// releaseProbes lets the layers go on asking for the ground once the context of the load has ended.
func (b *builder) releaseProbes() {
	for _, file := range b.loaded {
		file.ground.ctx.Store(new(context.WithoutCancel(b.ctx)))
	}
}

// noteWarnings adds a file's warnings to the world's, and returns them.
func (b *builder) noteWarnings(name string, file *readFile) []string {
	warnings, path := slices.Clone(file.Warnings), b.pathOf(name)
	if file.Model != nil {
		warnings = append(warnings, file.Model.Warnings...)
	}
	if warning := file.ground.warning(file.Heights); warning != "" {
		warnings = append(warnings, warning)
	}
	if fileformat.IsAddress(path) {
		path = nameInSave(path)
	}
	for i, warning := range warnings {
		if warnings[i] = strings.TrimPrefix(warning, path+": "); !strings.Contains(warning, filepath.Base(path)) {
			warning = path + ": " + warning
		}
		b.warn(warning)
	}
	return warnings
}

// warnAt warns of something at a place in the scene file.
func (b *builder) warnAt(at strict.Place, text string) {
	b.warn(fmt.Sprintf("%s:%d:%d: %s", b.world.source, at.Line, at.Column, text))
}

// warn says a thing once.
func (b *builder) warn(text string) {
	if !b.warned[text] {
		b.warned[text], b.world.Warnings = true, append(b.world.Warnings, text)
	}
}
