// Package camerapath reads and writes the path of a camera as CSV, such as one logged from a game engine.
package camerapath

import (
	"bufio"
	"io"
	"sort"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Path is where a camera was over time, in metres, with +Y up. The camera looks along its own -Z.
type Path struct {
	// Samples are in order of time. Two with the same time are the two ends of a teleport.
	Samples []Sample
	// Warnings say what was left out or assumed in reading it.
	Warnings []string
}

// Sample is the camera at one time.
type Sample struct {
	Time     float64 // seconds
	Position mgl64.Vec3
	Rotation mgl64.Quat // zero if it was not logged
}

// Duration returns the seconds from the first sample to the last.
func (p *Path) Duration() float64 {
	if len(p.Samples) == 0 {
		return 0
	}
	return p.Samples[len(p.Samples)-1].Time - p.Samples[0].Time
}

// Length returns the metres flown, teleports left out.
func (p *Path) Length() (metres float64) {
	for i := 1; i < len(p.Samples); i++ {
		if from, to := &p.Samples[i-1], &p.Samples[i]; to.Time > from.Time {
			metres += to.Position.Sub(from.Position).Len()
		}
	}
	return metres
}

// At returns the camera some seconds after the first sample, and the index of the last sample
// up to then. It stays at the ends before and after the path. An empty path gives the zero Sample.
func (p *Path) At(seconds float64) (s Sample, index int) {
	if len(p.Samples) == 0 {
		return Sample{}, 0
	}
	start := p.Samples[0].Time
	index = max(sort.Search(len(p.Samples), func(i int) bool { return p.Samples[i].Time-start > seconds })-1, 0)
	if s = p.Samples[index]; index == len(p.Samples)-1 || !(seconds > s.Time-start) {
		return s, index
	}
	next := &p.Samples[index+1]
	share := (seconds - (s.Time - start)) / (next.Time - s.Time)
	s.Time, s.Position = start+seconds, s.Position.Add(next.Position.Sub(s.Position).Mul(share))
	if s.Rotation != (mgl64.Quat{}) {
		s.Rotation = hp.Slerp(s.Rotation, next.Rotation, share)
	}
	return s, index
}

// Write writes the path with Godot's axes, which are ours, and with every digit.
func (p *Path) Write(w io.Writer) error {
	columns, header := 4, "time,x,y,z\n"
	if len(p.Samples) > 0 && p.Samples[0].Rotation != (mgl64.Quat{}) {
		columns, header = 8, "time,x,y,z,qx,qy,qz,qw\n"
	}
	out, line := bufio.NewWriter(w), []byte(header)
	for _, s := range p.Samples {
		values := [...]float64{s.Time, s.Position[0], s.Position[1], s.Position[2], s.Rotation.V[0], s.Rotation.V[1], s.Rotation.V[2], s.Rotation.W}
		for _, v := range values[:columns] {
			line = append(strconv.AppendFloat(line, v, 'f', -1, 64), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	return out.Flush()
}
