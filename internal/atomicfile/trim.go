package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// DiskSize rounds a size up to whole blocks, so that a limit on size also bounds the number of files.
func DiskSize(size int64) int64 { return (size + 4095) &^ 4095 }

// Trim keeps the files of a cache within a limit. They are those that have the folder and the extension of
// newest, which stays. Past the limit, it removes the oldest until they take at most target, and it returns what they take.
// It also removes what a crash left half written over a day ago. What cannot be removed stays for next time.
func Trim(newest string, limit, target int64) (size int64) {
	dir := filepath.Dir(newest)
	remove := func(file fs.FileInfo) bool { return os.Remove(filepath.Join(dir, file.Name())) == nil }
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		switch file, err := entry.Info(); {
		case err != nil:
		case filepath.Ext(file.Name()) == filepath.Ext(newest):
			files, size = append(files, file), size+DiskSize(file.Size())
		case strings.HasPrefix(file.Name(), tempPrefix) && strings.HasSuffix(file.Name(), tempSuffix) && time.Since(file.ModTime()) > 24*time.Hour:
			remove(file)
		}
	}
	if size <= limit {
		return size
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		if size > target && file.Name() != filepath.Base(newest) && remove(file) {
			size -= DiskSize(file.Size())
		}
	}
	return size
}
