package frames

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"

	"example.com/farplane/internal/native"
	"example.com/farplane/internal/textfile"
)

// video reads the pictures that ffmpeg writes to a pipe.
type video struct {
	path   string
	ctx    context.Context
	ffmpeg *exec.Cmd
	out    *bufio.Reader
	log    firstLine
	count  int
}

func openVideo(ctx context.Context, path string) (Reader, error) {
	v := &video{path: path, ctx: ctx, ffmpeg: exec.CommandContext(ctx, "ffmpeg", "-nostdin", "-loglevel", "error",
		"-protocol_whitelist", "file", // a playlist may not cause a request
		"-max_pixels", strconv.Itoa(maxPixels),
		"-r", "25", // in place of the file's times, from which ffmpeg would repeat and drop frames itself
		"-i", "file:"+path, "-map", "0:V:0", "-f", "image2pipe", "-c:v", "bmp", "-pix_fmt", "bgr24", "pipe:1")}
	v.ffmpeg.Stderr = &v.log
	out, err := v.ffmpeg.StdoutPipe()
	if err == nil {
		err = v.ffmpeg.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		install := native.Packages{Apt: "ffmpeg", Dnf: "ffmpeg-free", Pacman: "ffmpeg", Brew: "ffmpeg", Otherwise: "install it from ffmpeg.org"}
		return nil, fmt.Errorf("%s: reading a video needs ffmpeg; %s, or give a folder of frames", path, install.Advice())
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	v.out = bufio.NewReaderSize(out, 1<<16)
	return v, nil
}

func (v *video) Next() (Frame, error) {
	_, err := v.out.Peek(1)
	if err == nil {
		var picture image.Image
		if picture, err = bmp.Decode(v.out); err == nil {
			v.count++
			return decoded(picture), nil
		}
		_ = v.ffmpeg.Process.Kill() // it has most likely ended already
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	err = errors.Join(v.ffmpeg.Wait(), err)
	complaint := strings.TrimSpace(strings.TrimPrefix(string(v.log.text), "file:"+v.path+":"))
	if _, rest, found := strings.Cut(complaint, "] "); found && complaint[0] == '[' { // a part of ffmpeg, and its address
		complaint = rest
	}
	switch {
	case v.ctx.Err() != nil:
		return nil, v.ctx.Err()
	case complaint == "" && err == nil:
		return nil, io.EOF
	case complaint == "":
		complaint = err.Error()
	}
	if v.count == 0 {
		return nil, fmt.Errorf("%s: ffmpeg finds no video in it: %s; give a video, a GIF, or a folder of PNG or JPEG frames", v.path, textfile.Quote(complaint))
	}
	return nil, fmt.Errorf("%s: the video is damaged within its first %d frames: %s; record it again, or cut that part out", v.path, v.count+1, textfile.Quote(complaint))
}

func (v *video) Loss() Loss { return InterFrame }

func (v *video) Close() {
	if v.ffmpeg.ProcessState == nil { // the rest is not wanted, so neither is how it ends
		_ = v.ffmpeg.Process.Kill()
		_ = v.ffmpeg.Wait()
	}
}

// firstLine keeps the first line that is written to it.
type firstLine struct {
	text  []byte
	ended bool
}

// Write may be given a line in parts.
func (l *firstLine) Write(text []byte) (int, error) {
	const longest = 1000
	if !l.ended {
		line, _, found := bytes.Cut(text, []byte("\n"))
		l.text = append(l.text, line...)
		l.ended = found || len(l.text) > longest
	}
	return len(text), nil
}
