package viewer

import (
	"encoding/json"

	"example.com/farplane/assets"
	"example.com/farplane/internal/loop"
)

// savedSource is a Source as a save keeps it: without the options that are code.
type savedSource struct {
	Scene        string      `json:"Scene"`
	More         []string    `json:"More,omitempty"`
	Up           assets.Axis `json:"Up"`
	CRS          string      `json:"CRS,omitempty"`
	HeightOffset float64     `json:"HeightOffset,omitempty"`
	Start        loop.Start  `json:"Start"`
}

// MarshalJSON writes the source for a save's notes.
func (s Source) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedSource{s.Scene, s.More, s.Options.Up, s.Options.CRS, s.Options.HeightOffset, s.Start})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Source) UnmarshalJSON(data []byte) error {
	var saved savedSource
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	options := assets.ReadOptions{Up: saved.Up, CRS: saved.CRS, HeightOffset: saved.HeightOffset}
	*s = Source{Scene: saved.Scene, More: saved.More, Options: options, Start: saved.Start}
	return nil
}
