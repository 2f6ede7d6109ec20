// Package fileformat names the formats that people try and Farplane does not
// read, and says how to convert each. It also holds what several readers know of formats.
package fileformat

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type format struct {
	name       string
	extensions string // parted by spaces
	magic      string // at the offset
	offset     int
	remedy     string // in which IN stands for the file, and OUT for its name with no extension
}

func formats() []format {
	const (
		pdal   = `convert it to LAS, as with "pdal translate IN OUT.las"`
		assimp = `convert it to glTF, as with "assimp export IN OUT.glb"`
		export = "export it as glTF or OBJ from the program that made it"
		unpack = "unpack it, and open what it holds"
	)
	gpsBabel := func(code string) string {
		return `convert it to GPX, as with "gpsbabel -i ` + code + ` -f IN -o gpx -F OUT.gpx"`
	}
	const earth = "open it with the viewer, or give the scene.Loader an earth.Format"
	return []format{
		{"a Git LFS pointer", "", "version https://git-lfs", 0, `fetch the real file with "git lfs pull"`},
		{"a compressed LAS point cloud (LAZ)", "laz", "", 0, `unpack it to LAS, as with "laszip -i IN -o OUT.las" or "pdal translate IN OUT.las"`},
		{"an E57 point cloud", "e57", "ASTM-E57", 0, pdal},
		{"a PCD point cloud", "pcd", "# .PCD", 0, pdal},
		{"a PTX point cloud", "ptx", "", 0, pdal},
		{"a ReCap point cloud", "rcp rcs", "", 0, `export it as E57 from ReCap, and convert that to LAS with "pdal translate"`},
		{"an FBX model", "fbx", "Kaydara FBX Binary", 0, assimp},
		{"a COLLADA model", "dae", "", 0, assimp},
		{"an STL model", "stl", "", 0, assimp},
		{"a 3DS model", "3ds", "", 0, assimp},
		{"a 3MF model", "3mf", "", 0, assimp},
		{"an IFC building model", "ifc", "", 0, `convert it to glTF, as with "IfcConvert IN OUT.glb"`},
		{"a CAD model", "step stp iges igs dwg dxf", "", 0, export},
		{"a Blender file", "blend", "BLENDER", 0, "export it as glTF from Blender"},
		{"a USD scene", "usd usda usdc usdz", "PXR-USDC", 0, "import it in Blender, and export it as glTF"},
		{"a modelling program's own file", "skp rvt 3dm max c4d ma mb", "", 0, export},
		{"an OpenSceneGraph model", "osgb osgt", "", 0, `convert it to OBJ, as with "osgconv IN OUT.obj"`},
		{"a CityJSON model", "cityjson", "", 0, `convert it to OBJ, as with "cjio IN export obj OUT.obj"`},
		{"an OBJ model's material library", "mtl", "", 0, "open the .obj file that goes with it"},
		{"a KML file", "kml", "", 0, earth},
		{"a zipped KML file (KMZ)", "kmz", "", 0, earth},
		{"a Garmin FIT file", "fit", ".FIT", 8, gpsBabel("garmin_fit")},
		{"a Garmin TCX file", "tcx", "", 0, gpsBabel("gtrnctr")},
		{"an IGC flight log", "igc", "", 0, gpsBabel("igc")},
		{"an NMEA log", "nmea nma", "$GP", 0, gpsBabel("nmea")},
		{"an NMEA log", "", "$GN", 0, gpsBabel("nmea")},
		{"an ArduPilot binary log", "", "\xa3\x95\x80", 0, `convert it to CSV, as with "mavlogdump.py --format csv --types GPS IN > OUT.csv"`},
		{"a PX4 log (ULog)", "ulg", "ULog\x01\x12\x35", 0, `convert it with "ulog2csv IN", and open the GPS topic's file`},
		{"a GeoJSON file", "geojson", "", 0, earth},
		{"a shapefile", "shp", "\x00\x00\x27\x0a", 0, earth},
		{"a GeoPackage", "gpkg", "", 0, earth},
		{"a spreadsheet", "xlsx xls ods numbers", "", 0, "save it as CSV"},
		{"a picture", "png jpg jpeg gif webp bmp tif tiff", "", 0, "name it as a texture in a model or a scene file; to drape it on the Earth, give it a world file"},
		{"a ZIP archive", "zip", "PK\x03\x04", 0, unpack},
		{"a gzip archive", "gz tgz", "\x1f\x8b", 0, unpack},
		{"an archive", "7z rar tar bz2 xz zst", "", 0, unpack},
	}
}

// Unsupported returns an error that names the format of a file, if it is one of those
// known here, and otherwise nil. Call it only for a file that no reader has accepted.
func Unsupported(path string) error {
	head, extension := readHead(path), strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	all := formats()
	named := slices.IndexFunc(all, func(f format) bool { return slices.Contains(strings.Fields(f.extensions), extension) })
	i := slices.IndexFunc(all, func(f format) bool {
		return f.magic != "" && bytes.HasPrefix(head[min(f.offset, len(head)):], []byte(f.magic))
	})
	if i != 0 && named >= 0 { // a name says more than a container's first bytes, unless the file is a mere pointer
		i = named
	}
	if i < 0 {
		return nil
	}
	return all[i].error(path)
}

// LAZ returns the error for a LAS file whose points are compressed, whatever its name.
func LAZ(path string) error {
	all := formats()
	return all[slices.IndexFunc(all, func(f format) bool { return f.extensions == "laz" })].error(path)
}

func (f format) error(path string) error {
	in := filepath.Base(path)
	out := strings.TrimSuffix(in, filepath.Ext(in))
	if in != out && strings.Contains(f.remedy, "OUT"+strings.ToLower(filepath.Ext(in))) {
		out += "-converted"
	}
	if strings.ContainsAny(in, " '\"$`&;()*?<>|\\") {
		in, out = "INPUT"+filepath.Ext(in), "OUTPUT" // rather than quote for an unknown shell
	}
	return fmt.Errorf("%s: this is %s, which Farplane does not read; %s", path, f.name, strings.NewReplacer("IN", in, "OUT", out).Replace(f.remedy))
}

func readHead(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, 64))
	return head
}
