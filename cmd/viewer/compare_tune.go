package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

// tune adds to the report the largest settings that keep the tolerance. The sweep has found them for rounding alone.
// Drift depends on every shift, so with float32 storage they are played as the strategies were, and then smaller ones if they fail.
func (s *comparison) tune(r *render.Renderer) error {
	tuning := &s.report.Tuning
	tuning.Hopeless, tuning.PlayedS = s.tuning == meter.Tuning{}, math.Inf(1)
	for ladders := s.ladders(); len(ladders) > 0; {
		var settings []origin.Strategy
		for _, ladder := range ladders {
			settings = append(settings, ladder[0])
		}
		failed, err := s.playSettings(r, settings)
		if err != nil {
			return err
		}
		for i, setting := range settings {
			if failed[i] {
				tuning.Drifted, ladders[i] = append(tuning.Drifted, fmt.Sprint(setting)), ladders[i][1:]
			} else {
				tuning.Passed, ladders[i] = append(tuning.Passed, fmt.Sprint(setting)), nil
			}
		}
		ladders = slices.DeleteFunc(ladders, func(ladder []origin.Strategy) bool { return len(ladder) == 0 })
	}
	return nil
}

// ladders returns, for each kind, the largest setting that rounding and the table allow, and some smaller ones to fall back on.
func (s *comparison) ladders() (ladders [][]origin.Strategy) {
	for _, kind := range []struct {
		largest float64
		setting func(float64) origin.Strategy
	}{
		{s.tuning.Cell, func(v float64) origin.Strategy { return origin.Grid{Cell: v} }},
		{s.tuning.Threshold, func(v float64) origin.Strategy { return origin.Distance{Threshold: threeDigits(v)} }},
		{s.tuning.Period, func(v float64) origin.Strategy { return origin.Timer{Period: threeDigits(v)} }},
	} {
		const smallest = 1e-3 // that a strategy takes
		largest := kind.largest
		for largest >= smallest && !math.IsInf(largest, 1) && !s.report.MayOffer(fmt.Sprint(kind.setting(largest))) {
			largest /= 2
		}
		var ladder []origin.Strategy
		for _, share := range [...]float64{1, 2, 8, 64} {
			if size := largest / share; size >= smallest && !math.IsInf(size, 1) {
				ladder = append(ladder, kind.setting(size))
			}
		}
		if ladder != nil {
			ladders = append(ladders, ladder)
		}
	}
	return ladders
}

func threeDigits(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64) // it reads what it wrote
	return v
}

// playSettings reports which settings drift past the tolerance on some flight.
func (s *comparison) playSettings(r *render.Renderer, settings []origin.Strategy) (failed []bool, err error) {
	if failed = make([]bool, len(settings)); !s.storesFloat32() {
		return failed, nil
	}
	s.startJob("trying " + strings.Trim(fmt.Sprint(settings), "[]"))
	clock, tuning, done := s.newPlayClock(), &s.report.Tuning, 0
	err = s.eachFlight(func(w *scene.World, _ flight, _ *float64) error {
		var left []origin.Strategy
		var at []int
		for i, setting := range settings {
			if !failed[i] {
				left, at = append(left, setting), append(at, i)
			}
		}
		trial := s.watchedTrial(done, clock, func() {})
		trial.Tolerance, trial.MaxError, trial.Untimed = 0, trial.Tolerance, true
		if done++; len(left) == 0 {
			return nil
		}
		results, err := meter.Compare(s.console.ctx, r, w, trial, left...)
		for i := range results {
			if failed[at[i]] = !(results[i].Worst <= trial.MaxError) || results[i].Lost > 0; !failed[at[i]] {
				tuning.PlayedS = min(tuning.PlayedS, float64(s.Time)+results[i].Played)
			}
		}
		return err
	})
	return failed, err
}
