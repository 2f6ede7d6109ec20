package draft

import (
	"context"
	"fmt"
	"image"

	"example.com/farplane/assets/internal/input"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/textfile"
)

// Job is the state of reading one model.
type Job struct {
	Path     string // of the model, for messages and for finding its other files
	Files    Files
	Progress func(share float64) // from 0 to 1; may be nil
	Context  context.Context     // may be nil
	Warnings []string
	Bytes    int64 // of the model and of the files found so far
	Features bool  // whether to read feature ids
	Version1 bool  // the model belongs to a save of that version

	found    map[*File]bool
	warned   map[string]bool
	images   map[imageKey]decodedImage
	pixels   int64
	textures map[material.Texture]*material.Texture
}

type decodedImage struct {
	image *image.NRGBA
	err   error
}

const maxWarnings = 50

// LimitError says that a model is past one of the limits. Unlike a missing
// texture, it is never a mere warning.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// Find is Files.Find, and adds each file to Bytes once.
func (j *Job) Find(from, name string) (*File, error) {
	file, err := j.Files.Find(from, name)
	if err == nil && !j.found[file] {
		if j.found == nil {
			j.found = map[*File]bool{}
		}
		j.found[file] = true
		j.Bytes += int64(len(file.Data))
	}
	return file, err
}

// Text returns a file's content as text.
func (j *Job) Text(data []byte) []byte {
	text := textfile.Unpad(textfile.Decode(data))
	if j.Version1 {
		return input.AsVersion1(text)
	}
	return text
}

// NodeLimit returns how many nodes and primitives the bytes read so far may expand to.
func (j *Job) NodeLimit() int64 { return min(freeNodes+j.Bytes/bytesPerNode, MaxNodes) }

// Warn adds a warning, unless the same one has been given.
func (j *Job) Warn(sentence string) {
	if j.warned[sentence] || len(j.Warnings) > maxWarnings {
		return
	}
	if len(j.Warnings) == maxWarnings {
		sentence = "Further warnings are left out."
	}
	if j.warned == nil {
		j.warned = map[string]bool{}
	}
	j.warned[sentence] = true
	j.Warnings = append(j.Warnings, sentence)
}

// Warnf is Warn with formatting.
func (j *Job) Warnf(format string, args ...any) { j.Warn(fmt.Sprintf(format, args...)) }

// Report passes on the share of the file that has been parsed.
func (j *Job) Report(done, total int) {
	if j.Progress != nil && total > 0 {
		j.Progress(float64(done) / float64(total))
	}
}

// Stopped returns the error of the context, once that has ended.
func (j *Job) Stopped() error {
	if j.Context == nil {
		return nil
	}
	return j.Context.Err()
}

// Texture returns the same pointer for equal textures, and nil for one with no image.
func (j *Job) Texture(t material.Texture) *material.Texture {
	if t.Image != nil && j.textures[t] == nil {
		if j.textures == nil {
			j.textures = map[material.Texture]*material.Texture{}
		}
		j.textures[t] = &t
	}
	return j.textures[t]
}
