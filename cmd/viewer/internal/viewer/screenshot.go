package viewer

import (
	"bytes"
	"image"
	"image/png"
)

// maxShots is how many screenshots may be written at once.
const maxShots = 4

func (s *Session) askScreenshot(command) error {
	s.wantShot = true
	return nil
}

// startScreenshot reads the picture, and writes it on another goroutine.
func (s *Session) startScreenshot() {
	picture, err := s.app.Picture()
	if s.report(err); err == nil {
		s.writing++
		go func(folder string, done chan<- written) { done <- writeScreenshot(folder, picture) }(s.config.Folder, s.shots)
	}
}

func (s *Session) finishShot(shot written) {
	s.writing--
	s.reportWritten(shot)
}

func writeScreenshot(folder string, picture image.Image) written {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return written{err: err}
	}
	return writeNumbered(folder, "farplane-%04d.png", writeBytes(data.Bytes()))
}
