// Package savefile reads and writes the lines of a save. Package save and the features decide what the records hold.
package savefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// A save is lines of text: the magic and the version; records, each a kind and a
// JSON object; and "end" with the CRC-32 of all that. Readers skip kinds and keys
// that they do not know, so the version rises only when that would be wrong.
const (
	saveMagic    = "farplane save "
	saveVersion  = 2 // 1 had another rule for heights
	saveTrailer  = "end %08x\n"
	maxSaveBytes = 1 << 30
)

// Records is the text of a save.
type Records struct {
	Text    []byte
	Version int   // of a save that was read
	err     error // the first met while writing
	checked keyChecker
}

// Note remembers the first error.
func (r *Records) Note(err error) { r.err = cmp.Or(r.err, err) }

// Begin starts a save.
func (r *Records) Begin() {
	r.Text, r.checked = fmt.Appendf(nil, "%s%d\n", saveMagic, saveVersion), keyChecker{}
}

// Put adds a record, as [Marshal] writes it.
func (r *Records) Put(kind string, record any) {
	if r.Note(r.checked.check(reflect.TypeOf(record))); r.err != nil {
		return
	}
	object, err := json.Marshal(record)
	r.Note(err)
	r.Text = append(append(append(append(r.Text, kind...), ' '), object...), '\n')
	if len(r.Text) > maxSaveBytes-len(saveTrailer+"0000") {
		r.Note(fmt.Errorf("it would pass the limit of %d GiB; change fewer objects, or keep less in Notes", maxSaveBytes>>30))
	}
}

// End returns the whole save, or the first error.
func (r *Records) End() ([]byte, error) {
	return fmt.Appendf(r.Text, saveTrailer, crc32.ChecksumIEEE(r.Text)), r.err
}

var (
	saveStart = regexp.MustCompile(`^` + saveMagic + `(\d{1,9})\n`)
	saveEnd   = regexp.MustCompile(`\nend ([0-9a-f]{8})\r?\n?$`)
)

func lastBytes(data []byte) []byte { return data[max(len(data)-32, 0):] }

// Parse checks the version and the checksum of a save.
func Parse(data []byte) (Records, error) {
	if data = bytes.TrimPrefix(data, []byte(byteOrderMark)); bytes.ContainsRune(data, '\r') {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) // as version control may have made it
	}
	start, end := saveStart.FindSubmatch(data), saveEnd.FindSubmatch(lastBytes(data))
	version := 0
	if start != nil {
		if version, _ = strconv.Atoi(string(start[1])); version > saveVersion {
			return Records{}, fmt.Errorf("the save has version %d, and this release reads up to version %d; update Farplane", version, saveVersion)
		}
	}
	if end == nil {
		return Records{}, errors.New("the save is cut off, or its end is damaged; use an earlier save")
	}
	body := data[:len(data)-len(end[0])+1]
	if start == nil || fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) != string(end[1]) {
		return Records{}, errors.New("the save is damaged: its checksum does not match; use an earlier save")
	}
	return Records{Text: body, Version: version}, nil
}

// Each decodes the records of one kind, one at a time, so that memory does not grow with their number.
func Each[T any](r Records, kind string, use func(*T) error) error {
	number, prefix := 0, []byte(kind+" ")
	for line := range bytes.Lines(r.Text) {
		number++
		object, wanted := bytes.CutPrefix(line, prefix)
		if !wanted {
			continue
		}
		var record T
		err := json.Unmarshal(object, &record)
		if err == nil {
			err = use(&record)
		}
		if err != nil {
			return fmt.Errorf("line %d of the save cannot be used: %w; use an earlier save", number, err)
		}
	}
	return nil
}

// Only returns the record of a kind that a save has exactly one of.
func Only[T any](r Records, kind string) (only *T, err error) {
	err = Each(r, kind, func(record *T) error {
		if only != nil {
			return fmt.Errorf("it is a second %s", kind)
		}
		only = record
		return nil
	})
	if err == nil && only == nil {
		err = fmt.Errorf("the save has no %s; use an earlier save", kind)
	}
	return only, err
}

const byteOrderMark = "\uFEFF"

// Is reports whether a file is a save, or what is left of one.
func Is(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // to look into a pipe would use it up
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	peek := func(at int64) []byte {
		data, _ := io.ReadAll(io.NewSectionReader(file, max(at, 0), 32)) // reading it in earnest will report any error
		return data
	}
	head := strings.TrimPrefix(string(peek(0)), byteOrderMark)
	return strings.HasPrefix(head, saveMagic) || head != "" && strings.HasPrefix(saveMagic, head) ||
		saveEnd.Match(peek(info.Size()-32)) || strings.EqualFold(filepath.Ext(path), ".save")
}

// Read reads a save, and checks it as Parse does.
func Read(path string) (Records, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxSaveBytes {
		return Records{}, fmt.Errorf("a save is at most %d GiB, so this one is damaged; use an earlier save", maxSaveBytes>>30)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Records{}, systemCause(err)
	}
	return Parse(data)
}

// CheckReplaceable refuses to save over anything that someone may still want to mend or open elsewhere.
func CheckReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; save under another name", systemCause(err))
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil
	case !Is(path):
		return errors.New("what has this name is not a save; move it away, or save under another name")
	}
	if _, err := Read(path); err != nil {
		cause, _, _ := strings.Cut(err.Error(), ";")
		return fmt.Errorf("the file that has this name is left as it is, since %s; move it away, or save under another name", cause)
	}
	return nil
}

// systemCause strips the operation and the path from an error, for a caller that names the file itself.
func systemCause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// RealPath follows symbolic links, so that ".." means from the path what it does to the system.
func RealPath(path string) string {
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	}
	return path
}
