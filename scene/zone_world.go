package scene

import (
	"encoding/json"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/internal/optics"
	"example.com/farplane/scene/internal/sources"
	"example.com/farplane/scene/internal/zones"
	"example.com/farplane/scene/physics"
	"example.com/farplane/scene/stream"
)

// zones returns nil until something needs physics.
func (w *World) zones() *zones.System { return find[zones.System](w) }

// physics is zones, and adds the system if there is none.
func (w *World) physics() (*zones.System, error) {
	if err := w.usable(); err != nil || w.zones() != nil {
		return w.zones(), err
	}
	z := zones.New(&zoneWorld{World: w}, zoneObjects{w}, shared[motion.Movers](w), (*optics.Camera)(&w.Camera))
	w.extend(script(z.CarryCamera), Following, hp.Transform{})
	return z, w.addBuiltIn(Simulated, z, recipe{kind: "zones"})
}

func (w *World) physicsFor(object hp.Transform) (*zones.System, error) {
	if !w.store.Owns(object) {
		return nil, hp.ErrStale
	}
	return w.physics()
}

// zoneObjects is a World's objects as package zones sees them.
type zoneObjects struct{ *World }

func (o zoneObjects) Has(node hp.Transform) bool { return o.store.Owns(node) }

func (o zoneObjects) Primitive(node hp.Transform) *drawlist.Primitive {
	if p := o.store.Primitive(node); p != nil {
		return &p.Primitive
	}
	return nil
}

func (o zoneObjects) Mesh(node hp.Transform) (*assets.Mesh, hp.Box) {
	if p := o.store.Primitive(node); p != nil {
		return p.Finest(), p.Bounds
	}
	return nil, hp.Box{}
}

func (o zoneObjects) AddCube(name string, pose hp.Pose, m assets.Material, c color.NRGBA) (hp.Transform, error) {
	return o.add(Object{Name: name, Pose: pose, Shape: assets.Cube, Material: m, Color: c}, true)
}

// zoneWorld is a World as package zones sees it.
type zoneWorld struct{ *World }

func (w *zoneWorld) Status() zones.Status {
	return zones.Status{Err: w.usable(), Loaded: w.baseline != nil, SaveAdded: w.SaveAdded, RealTime: w.RealTime, Plane: w.Environment.Ground == Plane}
}

func (w *zoneWorld) Jump()                { w.Teleport(w.Camera) }
func (w *zoneWorld) CameraFree() bool     { return w.cameraFree() }
func (w *zoneWorld) CameraUp() mgl64.Vec3 { return w.Up(w.Camera) }
func (w *zoneWorld) DropDriver()          { w.SetDriver(nil) }

func (w *zoneWorld) SetWalker(p *zones.Player, drives bool) {
	if driver := Driver((*Player)(p)); drives {
		w.SetDriver(driver)
	} else if w.Driver() == driver {
		w.SetDriver(nil)
	}
}

func (w *zoneWorld) Source(node hp.Transform) (*physics.HeightField, bool) {
	s := w.sources.At(node)
	if grid, is := s.(HeightFieldProvider); is {
		return new(grid.HeightField()), true
	}
	return nil, s != nil
}

func (w *zoneWorld) Select(chosen *stream.Selection, v stream.View) (complete bool, err error) {
	return w.sources.SelectSolid(chosen, v, sources.Settings{Options: w.Streaming, RealTime: w.RealTime, Step: w.steps})
}

func (w *zoneWorld) Release(chosen *stream.Selection) { w.sources.ReleaseSolid(chosen) }

func (w *zoneWorld) Key(node hp.Transform) (json.RawMessage, bool) {
	key, listed := w.keys.key(node)
	text, err := json.Marshal(key)
	return text, listed && err == nil
}

func (w *zoneWorld) Node(text json.RawMessage) (hp.Transform, bool) {
	var key nodeKey
	if json.Unmarshal(text, &key) != nil {
		return hp.Transform{}, false
	}
	return w.keys.node(key)
}
