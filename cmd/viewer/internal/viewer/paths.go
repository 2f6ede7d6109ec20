package viewer

import (
	"example.com/farplane/assets/camerapath"
	"example.com/farplane/internal/units"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// pathState is a session's recording and replaying of the camera.
type pathState struct {
	recorder     *pilot.Recorder // nil unless it is recording
	stopRecorder func() error
	recorded     *camerapath.Path // the last that was finished
}

func (s *Session) toggleRecording(command) (err error) {
	if s.recorder != nil {
		s.finishRecording()
		return nil
	}
	recorder := &pilot.Recorder{World: s.Loop.World}
	if s.stopRecorder, err = s.Loop.World.AddSystem(scene.Following, recorder); err == nil {
		s.recorder = recorder
		s.toast("Path: recording; F6 ends it")
	}
	return err
}

// finishRecording writes the path that is being recorded, if there is one.
func (s *Session) finishRecording() {
	if s.recorder == nil {
		return
	}
	path, stop := s.recorder.Path, s.stopRecorder // a copy, since the recorder would keep its world in memory
	s.recorder, s.stopRecorder = nil, nil
	if s.report(stop()); path.Duration() == 0 {
		s.toast("Path: no time has passed, so nothing was written")
		return
	}
	s.recorded = &path
	s.toast("Path: %s in %s; F7 replays it", units.Length(path.Length()), units.Duration(path.Duration()))
	s.reportWritten(writeNumbered(s.config.Folder, "farplane-path-%04d.csv", path.Write))
}

// replay flies the path last recorded, or else the one that the viewer was started with.
func (s *Session) replay(command) error {
	s.finishRecording()
	path, speed := s.recorded, 0.0
	if path == nil {
		path, speed = s.source.Start.Path, s.source.Start.Speed
	}
	if path == nil {
		s.toast("Path: there is none yet; F6 records one")
		return nil
	}
	s.drifting = false
	s.toast("Path: replaying")
	_, err := pilot.StartReplay(s.Loop.World, path, speed)
	return err
}
