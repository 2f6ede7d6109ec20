package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

var white = color.NRGBA{255, 255, 255, 255}

// lightBox is black space, seen from 2 m along +Z, with a sun and next to no other light.
func lightBox(s *rendertest.Studio, sun mgl64.Vec3) *scene.World {
	s.Size = image.Pt(33, 33)
	w := s.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 2], look_at: [0, 0, 0]}")
	w.Environment.Sun, w.Environment.Ambient = sun, 1e-9
	return w
}

// centerOf returns the colour of the pixel at the origin of a lightBox.
func centerOf(s *rendertest.Studio, w *scene.World) color.RGBA { return s.Shoot(w).RGBAAt(16, 16) }

// card returns a square in the plane z = 0, whose texture is upright seen from +Z.
func card(normal mgl32.Vec3) *assets.Mesh {
	return &assets.Mesh{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
		Normals:   []mgl32.Vec3{normal, normal, normal, normal},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

var facing = mgl32.Vec3{0, 0, 1}

// stripes returns a texture that is one row of sharp texels.
func stripes(texels ...color.NRGBA) *material.Texture {
	pixels := image.NewNRGBA(image.Rect(0, 0, len(texels), 1))
	for x, c := range texels {
		pixels.SetNRGBA(x, 0, c)
	}
	return &material.Texture{Image: pixels, Nearest: true}
}

// toned is the byte that some linear light is drawn as at low quality, where a software driver gets a fit to the sRGB curve.
func toned(s *rendertest.Studio, light float64) float64 {
	if !s.Driver().Software {
		return displayed(light)
	}
	return 255 * (1.138*math.Sqrt(toneCurve(light)) - 0.138*toneCurve(light))
}

func wantColor(s *rendertest.Studio, what string, got, want color.RGBA) {
	s.T.Helper()
	for i, channel := range [...]uint8{got.R, got.G, got.B} {
		if must.Differ(float64(channel), float64([...]uint8{want.R, want.G, want.B}[i]), 3) {
			s.T.Errorf("%s: the colour is %v, want %v", what, got, want)
			return
		}
	}
}

// specifiedBRDF is appendix B of the glTF specification for a grey surface that faces the eye, times the cosine of the light.
func specifiedBRDF(base, metallic, roughness, angle float64) float64 {
	a2, nl, nh := math.Pow(roughness, 4), math.Cos(angle), math.Cos(angle/2)
	spread := nh*nh*(a2-1) + 1
	distribution := a2 / (math.Pi * spread * spread)
	visibility := 1 / ((nl + math.Sqrt(a2+(1-a2)*nl*nl)) * 2)
	f0 := 0.04*(1-metallic) + base*metallic
	fresnel := f0 + (1-f0)*math.Pow(1-nh, 5)
	return nl * ((1-fresnel)*base*(1-metallic)/math.Pi + fresnel*distribution*visibility)
}

func TestSunlightFollowsTheSpecifiedBRDF(t *testing.T) {
	const grey, sunRed = 0.216, 1.75 * 0.62 * math.Pi // sRGB 128, and the sun's irradiance
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		for _, metallic := range []float64{0, 1} {
			for _, roughness := range []float64{0.25, 0.5, 1} {
				for _, angle := range []float64{0.05, 0.4, 1.2} {
					w := lightBox(s, mgl64.Vec3{math.Sin(angle), 0, math.Cos(angle)})
					s.Add(w, scene.Object{Mesh: card(facing), Color: color.NRGBA{128, 128, 128, 255}, Material: assets.Material{
						Shading: material.MetallicRoughness, Metallic: float32(metallic), Gloss: float32(1 - roughness),
					}})
					if got, want := centerOf(s, w).R, displayed(sunRed*specifiedBRDF(grey, metallic, roughness, angle)); must.Differ(float64(got), want, 5) {
						t.Errorf("metallic %v, roughness %v, sun at %v rad: %d, want %.0f", metallic, roughness, angle, got, want)
					}
				}
			}
		}
	})
}

func TestPolishedMetalMirrorsTheSkyAndTheGround(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(33, 33)
		const sky = "ground: none\nsun: [1, 1, 0]\ncamera: {position: [0, 0, 2], look_at: [0, %v, %v]}"
		mirrored := func(tilt float32) color.RGBA {
			w := s.Parse(sky, 0, 0)
			s.Add(w, scene.Object{Mesh: card(mgl32.Vec3{0, tilt, 1}.Normalize()), Color: white, Material: assets.Material{Metallic: 1, Gloss: 1}})
			return centerOf(s, w)
		}
		wantColor(s, "the sky", mirrored(0.5), centerOf(s, s.Parse(sky, 4, 5)))
		if ground := mirrored(-0.5); ground.R <= ground.B {
			t.Errorf("the sand is mirrored as %v", ground)
		}
	})
}

// Each map must do what the factors or the normals that it stands for do.
func TestMapsEqualWhatTheyStandFor(t *testing.T) {
	mapOf := func(c color.NRGBA) material.Map { return material.Map{Texture: stripes(c)} }
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	const sg, mr = material.SpecularGlossiness, material.MetallicRoughness
	glowing := func(m material.Map) assets.Material {
		return assets.Material{Emissive: mgl32.Vec3{1, 1, 1}, Maps: &material.Maps{Emissive: m}}
	}
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		draw := func(m assets.Material, ambient float64) color.RGBA {
			w, mesh := lightBox(s, mgl64.Vec3{0.3, 0, 1}), card(facing)
			w.Environment.Ambient, mesh.UVs2 = ambient, []mgl32.Vec2{{0.9, 0}, {0.9, 0}, {0.9, 0}, {0.9, 0}}
			s.Add(w, scene.Object{Mesh: mesh, Color: color.NRGBA{120, 90, 60, 255}, Material: m})
			return centerOf(s, w)
		}
		for name, pair := range map[string][2]assets.Material{
			"metallic-roughness": {{Metallic: 1, Maps: &material.Maps{Roughness: mapOf(color.NRGBA{9, 102, 204, 9})}}, {Metallic: 0.8, Gloss: 0.6}},
			"specular-glossiness": {
				{Shading: sg, Specular: mgl32.Vec3{1, 1, 1}, Gloss: 1, Maps: &material.Maps{Roughness: mapOf(color.NRGBA{0, 128, 0, 153})}},
				{Shading: sg, Specular: mgl32.Vec3{0, 0.216, 0}, Gloss: 0.6},
			},
			"emissive":   {glowing(mapOf(color.NRGBA{0, 128, 255, 255})), {Emissive: mgl32.Vec3{0, 0.216, 1}}},
			"second UVs": {glowing(material.Map{Texture: stripes(red, red, blue), SecondUVs: true}), {Emissive: mgl32.Vec3{0, 0, 1}}},
			"transform":  {glowing(material.Map{Texture: stripes(red, red, blue), ImageFromUV: mgl32.Mat3{3: 0.6, 6: 0.6, 8: 1}}), {Emissive: mgl32.Vec3{0, 0, 1}}},
		} {
			wantColor(s, name, draw(pair[0], 1), draw(pair[1], 1))
		}
		occluded := assets.Material{Maps: &material.Maps{Occlusion: mapOf(color.NRGBA{0, 255, 255, 255}), OcclusionStrength: 0.75}}
		wantColor(s, "occlusion", draw(occluded, 4), draw(assets.Material{Shading: mr}, 1))
	})
}

// As in Khronos's NormalTangentTest, a bump must be lit alike however its texture is turned or mirrored.
func TestANormalMapIsLitAsTheRealSlope(t *testing.T) {
	slope := mgl32.Vec3{0.5, 0.3, 0.8}.Normalize()
	encode := func(x float32) uint8 { return uint8(x*127.5 + 128) }
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		draw := func(mesh *assets.Mesh, maps *material.Maps, pose hp.Pose) color.RGBA {
			w := lightBox(s, mgl64.Vec3{1, 0.6, 0.1})
			s.Add(w, scene.Object{Mesh: mesh, Pose: pose, Material: assets.Material{Shading: material.MetallicRoughness, Maps: maps, DoubleSided: true}})
			return centerOf(s, w)
		}
		for i := range 16 {
			right, mirror := mgl32.Rotate3DZ(float32(i%4)*1.3).Col(0), float32(1-i/4%2*2)
			up, mesh := facing.Cross(right).Mul(mirror), card(facing)
			for k, p := range mesh.Positions {
				if mesh.UVs[k] = (mgl32.Vec2{p.Dot(right), -p.Dot(up)}); i >= 8 {
					mesh.Tangents, mesh.UVs[k] = append(mesh.Tangents, right.Vec4(mirror)), mgl32.Vec2{}
				}
			}
			maps := &material.Maps{Normal: material.Map{Texture: stripes(color.NRGBA{encode(slope.Dot(right)), encode(slope.Dot(up)), encode(slope[2]), 255})}}
			for name, pose := range map[string]hp.Pose{
				"front": {}, "back": {Rotation: mgl64.QuatRotate(math.Pi, mgl64.Vec3{0, 1, 0})}, "mirrored": {Scale: mgl64.Vec3{1, -1, 1}},
			} {
				wantColor(s, name, draw(mesh, maps, pose), draw(card(slope), nil, pose))
			}
		}
	})
}

func TestMaterialsAndLightsAreTheSameFarAway(t *testing.T) {
	bumps := &material.Maps{Normal: material.Map{Texture: stripes(color.NRGBA{60, 128, 230, 255}, color.NRGBA{200, 128, 230, 255})}}
	lit := func(s *rendertest.Studio, w *scene.World, at hp.Transform, l material.Light) {
		s.Add(w, scene.Object{Parent: at, Mesh: card(facing), Color: color.NRGBA{60, 60, 60, 255}})
		s.Must(w.SetLight(s.Add(w, scene.Object{Parent: at, Pose: hp.Pose{Position: mgl64.Vec3{0.3, 0.2, 0.6}}}), l))
	}
	cases := map[string]func(*rendertest.Studio, *scene.World, hp.Transform){
		"metal": func(s *rendertest.Studio, w *scene.World, at hp.Transform) {
			s.Add(w, scene.Object{Parent: at, Shape: assets.Torus, Material: assets.Material{Metallic: 1, Gloss: 0.8}})
		},
		"normal map": func(s *rendertest.Studio, w *scene.World, at hp.Transform) {
			s.Add(w, scene.Object{Parent: at, Mesh: card(facing), Material: assets.Material{Gloss: 0.7, Maps: bumps}})
		},
		"glass": func(s *rendertest.Studio, w *scene.World, at hp.Transform) {
			for i, c := range []color.NRGBA{{255, 0, 0, 150}, {0, 255, 0, 150}, {0, 0, 255, 150}} {
				size := 0.6 + 0.4*float64(i)
				s.Add(w, scene.Object{Parent: at, Shape: assets.Sphere, Pose: hp.Pose{Scale: mgl64.Vec3{size, size, size}}, Color: c, Material: assets.Material{Gloss: 0.9}})
			}
		},
		"point light": func(s *rendertest.Studio, w *scene.World, at hp.Transform) {
			lit(s, w, at, material.Light{Intensity: 2000})
		},
		"spot light": func(s *rendertest.Studio, w *scene.World, at hp.Transform) {
			lit(s, w, at, material.Light{Kind: material.SpotLight, Intensity: 4000, InnerAngle: 30})
		},
	}
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(96, 96)
		for name, furnish := range cases {
			shoot := func(distance float64, strategy origin.Strategy) *image.RGBA {
				w := s.Parse(rendertest.EmptySpace+"camera: {position: [%f, 0.9, %f], look_at: [%f, 0, %[3]f]}", distance+1.3, distance+2.3, distance+0.1)
				furnish(s, w, s.Add(w, scene.Object{Pose: hp.Pose{Position: mgl64.Vec3{distance + 0.1, 0, distance + 0.1}}}))
				return s.Shoot(w, strategy)
			}
			none, err := origin.Parse("none")
			s.Must(err)
			near := shoot(0, none)
			for _, strategy := range s.Rebasing() {
				if differ := gltest.Differ(near, shoot(5e7, strategy)); differ > 0.002 {
					t.Errorf("%s under %v: %.2f%% of pixels differ", name, strategy, 100*differ)
				}
			}
			if differ := gltest.Differ(near, shoot(5e7, none)); differ < 0.02 {
				t.Errorf("%s under none: only %.2f%% of pixels differ", name, 100*differ)
			}
		}
	})
}
