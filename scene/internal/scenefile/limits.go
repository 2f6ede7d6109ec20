package scenefile

import (
	"cmp"

	"example.com/farplane/scene/internal/effects"
)

// The limits of one scene file. They are checked before its objects are made,
// so that a few lines of aliases cannot ask for minutes of work.
const (
	maxParts        = 10_000_000 // copies made by repeat
	maxRepeatDepth  = 8
	maxMotions      = 100_000
	maxEffects      = 2_000
	maxEffectMarks  = 2_000_000 // puffs and knots alive at once
	maxZones        = 1_000
	maxSolids       = 20_000
	maxBodies       = 2_000
	maxFloorCorners = 40_000 // of all navigation meshes
	maxAllGoals     = 4_000  // of all agents
	maxFileGlobes   = 1_000
	maxScopes       = 1_000
	maxDoorways     = 1_000
	maxAgents       = 2_000
	// maxWarmUpWork limits the seconds that effects are run before a scene starts, times the motions that run with them.
	maxWarmUpWork = 200_000
)

// Demands is what the objects of a file ask for.
type Demands struct {
	parts, motions, globes       float64
	effects, marks, longestLife  float64
	zones, solids, boxes, bodies float64
	agents, goals, corners       float64
}

// Admit adds some objects and their children, and names the one that passes a limit.
func (d *Demands) Admit(specs []Object) error {
	for i := range specs {
		spec := &specs[i]
		if err := cmp.Or(d.add(spec), d.check(spec)); err != nil {
			return err
		}
		if err := d.Admit(spec.Children); err != nil {
			return err
		}
	}
	return nil
}

func (d *Demands) add(spec *Object) error {
	count := func(total *float64, present bool) {
		if present {
			*total++
		}
	}
	count(&d.motions, spec.Motion != nil)
	count(&d.zones, spec.Zone != nil)
	count(&d.solids, spec.Solid != NotSolid)
	count(&d.bodies, spec.Body != nil)
	count(&d.globes, spec.Globe != nil)
	count(&d.agents, spec.Agent != nil)
	if spec.Agent != nil {
		d.goals += float64(len(spec.Agent.Goals))
	}
	if spec.Navigation != nil {
		for _, polygon := range spec.Navigation.Polygons {
			d.corners += float64(len(polygon))
		}
	}
	if s := spec.Smoke; s != nil {
		rate, life := cmp.Or(s.Rate, 12), cmp.Or(float64(s.Life), 4)
		if d.addEffect(rate, life); rate*life > effects.MaxMarks {
			return spec.Errorf("this smoke has %.0f puffs alive at once, and may have %d; lower its rate, or shorten its life", rate*life, effects.MaxMarks)
		}
	}
	if t := spec.Trail; t != nil {
		d.addEffect(effects.TrailRate, cmp.Or(float64(t.Life), 3))
	}
	copies, depth := 1.0, 0
	for row := spec.Repeat; row != nil; row = row.Repeat {
		copies, depth = copies*float64(row.Count), depth+1
	}
	if depth > maxRepeatDepth {
		return spec.Errorf("repeat is nested %d deep; use at most %d", depth, maxRepeatDepth)
	} else if depth > 0 {
		d.parts += copies
	}
	if spec.Solid != NotSolid {
		d.boxes += copies
	}
	return nil
}

func (d *Demands) addEffect(rate, life float64) {
	d.effects, d.marks, d.longestLife = d.effects+1, d.marks+rate*life, max(d.longestLife, life)
}

func (d *Demands) check(spec *Object) error {
	for _, limit := range [...]struct {
		count, most  float64
		what, remedy string
	}{
		{d.parts, maxParts, "copies made by repeat", "use smaller counts"},
		{d.motions, maxMotions, "motions", "give those that move together one moving parent"},
		{d.effects, maxEffects, "smokes and trails", "use fewer"},
		{d.marks, maxEffectMarks, "puffs and knots alive at once", "lower the rates, or shorten the lives"},
		{d.zones, maxZones, "zones", "use fewer"},
		{d.solids, maxSolids, "solid objects", "put one solid box around several details"},
		{d.boxes, MaxSolidBoxes, "solid boxes", "put one solid box around a repeated detail"},
		{d.bodies, maxBodies, "bodies", "use fewer"},
		{d.agents, maxAgents, "agents", "use fewer"},
		{d.globes, maxFileGlobes, "globes", "use spheres for the small ones"},
		{d.goals, maxAllGoals, "goals of agents", "use fewer"},
		{d.corners, maxFloorCorners, "corners of navigation meshes", "use larger polygons"},
		{d.motions * min(d.longestLife, LongestWarmUp), maxWarmUpWork, "motions times seconds of an effect's life", "shorten the longest life, or use fewer motions"},
	} {
		if limit.count > limit.most {
			return spec.Errorf("with this object the file has more than %.0f %s; %s", limit.most, limit.what, limit.remedy)
		}
	}
	return nil
}

// AdmitScopes names the scope that passes a limit.
func (spec *Scene) AdmitScopes() error {
	doorways := 0
	for i, scope := range spec.Scopes {
		if doorways += len(scope.Doorways); i == maxScopes || doorways > maxDoorways {
			return scope.Errorf("with this scope the file has more than %d scopes or %d doorways; use fewer", maxScopes, maxDoorways)
		}
	}
	return nil
}

// MaxSolidBoxes limits a world's colliders.
const MaxSolidBoxes = 100_000
