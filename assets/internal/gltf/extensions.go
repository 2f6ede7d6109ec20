package gltf

import (
	"fmt"
	"slices"
	"strings"

	"example.com/farplane/internal/textfile"
)

func supported(extension string) bool {
	switch extension {
	case "CESIUM_RTC", "EXT_instance_features", "EXT_mesh_features", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
		"EXT_structural_metadata", "EXT_texture_webp", "KHR_draco_mesh_compression", "KHR_lights_punctual",
		"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
		"KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_texture_transform":
		return true
	}
	return false
}

// cosmetic reports whether a model keeps its shape without an extension. By
// convention the word after the vendor's prefix says what an extension is about.
func cosmetic(extension string) bool {
	_, name, _ := strings.Cut(extension, "_")
	subject, _, _ := strings.Cut(name, "_")
	return name == "primitive_outline" || name == "animation_pointer" ||
		slices.Contains([]string{"materials", "texture", "lights", "techniques", "blend", "packing", "xmp"}, subject)
}

// checkRequired refuses a file that cannot be drawn without an extension that is not read.
func checkRequired(required []string) error {
	var lacking []string
	for _, name := range required {
		if !supported(name) && !cosmetic(name) && len(lacking) < 10 {
			lacking = append(lacking, textfile.Quote(name))
		}
	}
	if lacking == nil {
		return nil
	}
	return fmt.Errorf("the file requires the unsupported extension %s; export it again without", strings.Join(lacking, " and "))
}

func (r *reader) warnOfExtensions() {
	for _, name := range slices.Concat(r.doc.ExtensionsUsed, r.doc.ExtensionsRequired) {
		switch {
		case supported(name):
		case name == "KHR_materials_transmission":
			r.job.Warn(`Extension "KHR_materials_transmission" is drawn as alpha blending, with no refraction.`)
		default:
			r.job.Warnf("Extension %s is ignored.", textfile.Quote(name))
		}
	}
}
