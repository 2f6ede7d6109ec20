package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// airUniforms is the part of the Frame block that atmosphere.glsl reads.
type airUniforms struct {
	airFromRoot   [3]mgl32.Vec4
	sun           mgl32.Vec3
	height        float32
	rows          mgl32.Vec3
	top           float32
	rayleigh      mgl32.Vec3
	aerosol       float32
	night         mgl32.Vec3
	ambient       float32
	sunward, limb mgl32.Vec2
	scaleHeights  mgl32.Vec2

	exposure, glow, scale, skyStrength float32
	_                                  [2]float32
}

func airFeatures(a *drawlist.Atmosphere) features {
	return hazy.when(a != nil) | flatAir.when(a != nil && a.Flat)
}

// setAir binds an atmosphere's tables, if there is one, and puts it in the Frame block for the next upload.
func (r *Renderer) setAir(a *drawlist.Atmosphere) {
	if a == nil {
		return
	}
	r.bindTable(airLightUnit, a.Light)
	r.bindTable(airViewUnit, a.View)
	x, y, z := a.LocalFromRoot.Cols()
	exposure := drawlist.SunStrength * a.Exposure
	r.frame.air = airUniforms{
		airFromRoot: [3]mgl32.Vec4{x.Vec4(0), y.Vec4(0), z.Vec4(0)},
		sun:         a.Sun, height: a.Height, rows: a.Rows, top: a.Top, rayleigh: a.Rayleigh, aerosol: a.Aerosol,
		night: a.Night, ambient: a.Ambient, sunward: a.Sunward, limb: a.Limb, scaleHeights: a.ScaleHeights,
		exposure: exposure, glow: exposure * a.Glow, scale: 1 / a.Radius, skyStrength: a.SkyStrength,
	}
}

// table is the GPU's copy of a [drawlist.Table].
type table struct {
	texture
	version uint64
	filled  bool
}

func (r *Renderer) bindTable(unit uint32, source *drawlist.Table) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	t := r.tables.get(source, r.frames, func() *table {
		t := &table{texture: newTexture()}
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
		return t
	})
	if t.bind(); !t.filled || t.version != source.Version {
		t.filled, t.version = true, source.Version
		width, height := int32(source.Width), int32(len(source.Texels)/source.Width)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, gl.Ptr(&source.Texels[0][0]))
	}
}
