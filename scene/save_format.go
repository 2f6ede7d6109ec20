package scene

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A save is lines of text: the magic and the version; records, each a kind and a
// JSON object; and "end" with the CRC-32 of all that. Readers skip kinds and keys
// that they do not know, so the version rises only when that would be wrong.
const (
	saveMagic    = "farplane save "
	saveVersion  = 1
	saveTrailer  = "end %08x\n"
	maxSaveBytes = 1 << 30
)

// records is the text of a save.
type records struct {
	text []byte
	err  error // the first met while writing
}

func (r *records) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *records) begin() { r.text = fmt.Appendf(nil, "%s%d\n", saveMagic, saveVersion) }

func (r *records) put(kind string, record any) {
	if r.err != nil {
		return
	}
	object, err := json.Marshal(record)
	r.note(err)
	r.text = append(append(append(append(r.text, kind...), ' '), object...), '\n')
	if len(r.text) > maxSaveBytes-len(saveTrailer+"0000") {
		r.note(fmt.Errorf("it would pass the limit of %d GiB; change fewer objects, or keep less in Notes", maxSaveBytes>>30))
	}
}

func (r *records) end() ([]byte, error) {
	return fmt.Appendf(r.text, saveTrailer, crc32.ChecksumIEEE(r.text)), r.err
}

var (
	saveStart = regexp.MustCompile(`^` + saveMagic + `(\d{1,9})\n`)
	saveEnd   = regexp.MustCompile(`\nend ([0-9a-f]{8})\r?\n?$`)
)

func lastBytes(data []byte) []byte { return data[max(len(data)-32, 0):] }

// unsealSave checks the version and the checksum of a save.
func unsealSave(data []byte) (records, error) {
	if data = bytes.TrimPrefix(data, []byte(byteOrderMark)); bytes.ContainsRune(data, '\r') {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) // as version control may have made it
	}
	start, end := saveStart.FindSubmatch(data), saveEnd.FindSubmatch(lastBytes(data))
	if start != nil {
		if version, _ := strconv.Atoi(string(start[1])); version > saveVersion {
			return records{}, fmt.Errorf("the save has version %d, and this release reads up to version %d; update Farplane", version, saveVersion)
		}
	}
	if end == nil {
		return records{}, errors.New("the save is cut off, or its end is damaged; use an earlier save")
	}
	body := data[:len(data)-len(end[0])+1]
	if start == nil || fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) != string(end[1]) {
		return records{}, errors.New("the save is damaged: its checksum does not match; use an earlier save")
	}
	return records{text: body}, nil
}

// eachRecord decodes the records of one kind, one at a time, so that memory does not grow with their number.
func eachRecord[T any](r records, kind string, use func(*T) error) error {
	number, prefix := 0, []byte(kind+" ")
	for line := range bytes.Lines(r.text) {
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

// onlyRecord returns the record of a kind that a save has exactly one of.
func onlyRecord[T any](r records, kind string) (only *T, err error) {
	err = eachRecord(r, kind, func(record *T) error {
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

// isSave reports whether a file is a save, or what is left of one.
func isSave(path string) bool {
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

func readSave(path string) (records, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxSaveBytes {
		return records{}, fmt.Errorf("a save is at most %d GiB, so this one is damaged; use an earlier save", maxSaveBytes>>30)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return records{}, systemCause(err)
	}
	return unsealSave(data)
}

// checkReplaceable refuses to save over anything that someone may still want to mend or open elsewhere.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; save under another name", systemCause(err))
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil
	case !isSave(path):
		return errors.New("what has this name is not a save; move it away, or save under another name")
	}
	if _, err := readSave(path); err != nil {
		cause, _, _ := strings.Cut(err.Error(), ";")
		return fmt.Errorf("the file that has this name is left as it is, since %s; move it away, or save under another name", cause)
	}
	return nil
}

// replaceFile writes a hidden file beside the path, and renames it once it is on the disk.
func replaceFile(path string, data []byte) (err error) {
	path = realPath(path)
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".farplane-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%w; choose a folder that exists and can be written to", systemCause(err))
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%w; free some space, or choose another folder", systemCause(err)), os.Remove(draft))
	}
	return nil
}

// systemCause strips the operation and the path from an error, for a caller that names the file itself.
func systemCause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
