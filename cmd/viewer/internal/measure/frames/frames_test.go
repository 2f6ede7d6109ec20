package frames

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func grayPNG(t *testing.T, level uint8) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.Gray{Pix: bytes.Repeat([]byte{level}, 16*16), Stride: 16, Rect: image.Rect(0, 0, 16, 16)}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// levels reads a recording, and returns the brightness of one pixel in each frame.
func levels(t *testing.T, path string, x int) (all []int, err error) {
	t.Helper()
	reader, err := Open(t.Context(), path)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for {
		frame, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return all, err
		}
		picture, err := frame()
		if err != nil {
			return all, err
		}
		all = append(all, int(color.GrayModel.Convert(picture.At(x, 0)).(color.Gray).Y))
	}
}

func TestAFolderIsReadInNaturalOrder(t *testing.T) {
	for _, names := range [][]string{{"0.png", "1.png", "9.png", "10.png", "100.PNG"}, {"shot 000.png", "shot 008.png", "shot 09.png", "shot 10.png", "shot 1000.png"}} {
		folder := t.TempDir()
		for i, name := range names {
			write(t, filepath.Join(folder, name), grayPNG(t, uint8(i)))
		}
		write(t, filepath.Join(folder, "._1.png"), []byte("what macOS adds"))
		write(t, filepath.Join(folder, "sound.wav"), nil)
		if got, err := levels(t, folder, 0); err != nil || !slices.Equal(got, []int{0, 1, 2, 3, 4}) {
			t.Errorf("%q: %v, %v", names, got, err)
		}
	}
}

func sampleGIF(t *testing.T) []byte {
	t.Helper()
	patch := func(from, to int, level uint8) *image.Paletted {
		return image.NewPaletted(image.Rect(from, 0, to, 1), color.Palette{color.Gray{Y: level}, color.White})
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{
		Image:    []*image.Paletted{patch(0, 3, 10), patch(0, 1, 20), patch(1, 2, 30), patch(2, 3, 40)},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone}, Delay: make([]int, 4),
	}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAGIFIsShownAsABrowserShowsIt(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.gif"), sampleGIF(t))
	for x, want := range [][]int{{10, 20, 10, 10}, {10, 10, 30, 0}, {10, 10, 10, 40}} {
		if got, err := levels(t, path, x); err != nil || !slices.Equal(got, want) {
			t.Errorf("pixel %d: %v, %v; want %v", x, got, err, want)
		}
	}
}

func needFFmpeg(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs ffmpeg")
	}
}

func TestAVideoGivesEachOfItsFramesOnce(t *testing.T) {
	needFFmpeg(t)
	folder, want := t.TempDir(), []int{10, 50, 50, 90, 130, 170}
	for i, level := range want {
		write(t, filepath.Join(folder, fmt.Sprint(i, ".png")), grayPNG(t, uint8(level)))
	}
	t.Chdir(folder)
	const name = "-at 10:30 %d.mkv" // which ffmpeg could take for a flag, a protocol or a pattern
	if out, err := exec.Command("ffmpeg", "-i", "%d.png", "-vf", "setpts=N*N*3", "-vsync", "0", "-c:v", "ffv1", "file:"+name).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got, err := levels(t, name, 0); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, %v; want %v", got, err, want)
	}
}

func TestAPlaylistCausesNoRequest(t *testing.T) {
	needFFmpeg(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") }))
	defer server.Close()
	list := "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + server.URL + "/a.ts\n#EXT-X-ENDLIST\n"
	if _, err := levels(t, write(t, filepath.Join(t.TempDir(), "a.m3u8"), []byte(list)), 0); err == nil {
		t.Error("it was read")
	}
}

func TestBadInputIsNamed(t *testing.T) {
	needFFmpeg(t)
	folder, broken, whole := t.TempDir(), t.TempDir(), sampleGIF(t)
	in := func(name string, data []byte) string { return write(t, filepath.Join(folder, name), data) }
	write(t, filepath.Join(broken, "7.png"), grayPNG(t, 0)[:60])
	for path, says := range map[string]string{
		filepath.Join(folder, "none"):       "no such file or folder",
		t.TempDir():                         "no PNG or JPEG",
		broken:                              "7.png",
		in("one.png", grayPNG(t, 0)):        "one picture",
		in("empty.gif", nil):                "export the GIF again",
		in("cut.gif", whole[:len(whole)-5]): "frame 3: unexpected EOF",
		in("notes.mp4", []byte("words")):    `finds no video in it: "moov atom`,
		in("huge.gif", []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00;")): "too large",
	} {
		if _, err := levels(t, path, 0); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v; want it named, with %q", path, err, says)
		}
	}
	t.Setenv("PATH", "")
	if _, err := levels(t, in("a.mp4", nil), 0); err == nil || !strings.Contains(err.Error(), "needs ffmpeg") {
		t.Errorf("with no ffmpeg: %v", err)
	}
}
