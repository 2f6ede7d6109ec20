// Package gdal calls GDAL, and PROJ through it, for coordinate systems, rasters and
// vector files. The library is opened when it is first needed.
//
// Only the drivers listed here are registered or tried, and every call is made with
// GDAL's ways to the network shut, so that a local file cannot cause a request.
package gdal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"example.com/farplane/internal/native"
)

// ErrMissing is wrapped by the error of a build or a system that lacks the library. Its text follows a subject.
var ErrMissing = errors.New("needs the GDAL library, version 3.2 or later")

// handle is a pointer to one of GDAL's own objects.
type handle uintptr

// drivers lists the formats that may be opened: each one's short name, and the function that registers it.
// None of them refers to other files by a name that it holds, as VRT does.
var drivers = [...]struct{ name, register string }{
	{"GTiff", "GDALRegister_GTiff"}, {"PNG", "GDALRegister_PNG"}, {"JPEG", "GDALRegister_JPEG"},
	{"JP2OpenJPEG", "GDALRegister_JP2OpenJPEG"}, {"HFA", "GDALRegister_HFA"}, {"AAIGrid", "GDALRegister_AAIGrid"},
	{"SRTMHGT", "GDALRegister_SRTMHGT"}, {"DTED", "GDALRegister_DTED"}, {"USGSDEM", "GDALRegister_USGSDEM"},
	{"GeoJSON", "RegisterOGRGeoJSON"}, {"LIBKML", "RegisterOGRLIBKML"}, {"KML", "RegisterOGRKML"},
	{"ESRI Shapefile", "RegisterOGRShape"}, {"GPKG", "RegisterOGRGeoPackage"},
}

// settings hold for the thread of each call, and for no other.
var settings = [...][2]string{
	{inCall, "YES"},
	{"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
	{"OGR_SQLITE_LOAD_EXTENSIONS", ""},
	{"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"}, // or a cut-off JPEG reads as grey
	{"GTIFF_REPORT_COMPD_CS", "TRUE"},         // or a vertical system is dropped
}

// inCall is a setting that means nothing to GDAL.
const inCall = "FARPLANE_IN_CALL"

const blockCacheBytes = 64 << 20

// api holds the functions of the library, each named as it is there.
type api struct {
	CPLSetThreadLocalConfigOption func(key string, value *byte)
	CPLGetThreadLocalConfigOption func(key string, fallback *byte) *byte
	CPLPushErrorHandler           func(handler uintptr)
	CPLPopErrorHandler            func()
	CPLErrorReset                 func()
	CPLGetLastErrorType           func() int32
	CPLGetLastErrorMsg            func() string
	CPLHTTPPushFetchCallback      func(callback, data uintptr) int32
	CPLHTTPPopFetchCallback       func() int32
	CPLCalloc                     func(count, size uintptr) unsafe.Pointer
	GDALSetCacheMax64             func(bytes int64)
	GDALOpenEx                    func(path string, flags uint32, drivers **byte, options, siblings uintptr) handle
	GDALClose                     func(dataset handle)
	OSRSetPROJEnableNetwork       func(enabled int32)

	crsAPI
	rasterAPI
	vectorAPI

	quiet, refuseFetch uintptr // callbacks
}

// load opens the library once. A process can hold only one copy, so this cannot be a value's state.
var load = sync.OnceValues(func() (*api, error) { return open(libraryNames()) })

func libraryNames() (names []string) {
	switch runtime.GOOS {
	case "darwin":
		return []string{"libgdal.dylib", "/opt/homebrew/lib/libgdal.dylib", "/usr/local/lib/libgdal.dylib"}
	case "windows":
		return []string{"gdal.dll"}
	}
	for version := 48; version >= 28; version-- { // 28 is GDAL 3.2
		names = append(names, fmt.Sprint("libgdal.so.", version))
	}
	return append(names, "libgdal.so")
}

var packages = native.Packages{
	Apt: "gdal-bin", Dnf: "gdal", Pacman: "gdal", Brew: "gdal",
	Otherwise: "install GDAL as a shared library",
}

func missing() error {
	if runtime.GOOS == "windows" {
		return fmt.Errorf(`%w; run "vcpkg install gdal" and put its DLLs beside the program`, ErrMissing)
	}
	return fmt.Errorf("%w; %s", ErrMissing, packages.AdviceToOpen())
}

func open(names []string) (*api, error) {
	lib, found := native.Open(names...)
	g := new(api)
	if !found || !lib.BindAll(g) {
		return nil, missing()
	}
	g.quiet = native.Callback(func(_, _, _ uintptr) uintptr { return 0 })
	g.refuseFetch = native.Callback(func(_, _, _, _, _, _, _ uintptr) uintptr {
		result := g.CPLCalloc(1, 256) // more than a CPLHTTPResult, which starts with its status
		*(*int32)(result) = 1
		return uintptr(result)
	})
	g.OSRSetPROJEnableNetwork(0)
	g.GDALSetCacheMax64(blockCacheBytes)
	for _, d := range drivers {
		var register func()
		if lib.Bind(&register, d.register) { // a build may lack some
			register()
		}
	}
	return g, nil
}

// call runs some of the library's functions on one thread, with its messages held back and its network shut.
func (g *api) call(work func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	g.CPLPushErrorHandler(g.quiet)
	defer g.CPLPopErrorHandler()
	g.CPLHTTPPushFetchCallback(g.refuseFetch, 0)
	defer g.CPLHTTPPopFetchCallback()
	// A call within a call, as when a feature is placed while its file is read, must leave the settings in force.
	if g.CPLGetThreadLocalConfigOption(inCall, nil) == nil {
		for _, s := range settings {
			g.CPLSetThreadLocalConfigOption(s[0], cString(s[1]))
			defer g.CPLSetThreadLocalConfigOption(s[0], nil)
		}
	}
	g.CPLErrorReset()
	return work()
}

// failed reports whether the library has reported an error, and not just a warning, in this call.
func (g *api) failed() bool { return g.CPLGetLastErrorType() >= 3 }

// because returns the library's last message, ready to follow a clause.
func (g *api) because() string {
	if message := strings.TrimRight(strings.Join(strings.Fields(g.CPLGetLastErrorMsg()), " "), "."); message != "" {
		return fmt.Sprintf(" (%.300s)", message)
	}
	return ""
}

func cString(text string) *byte { return &append([]byte(text), 0)[0] }

// The kinds of data to open a file for.
const (
	openRaster = 0x02
	openVector = 0x04
)

// openFile is for use within call.
func (g *api) openFile(path string, kind uint32) (handle, error) {
	const verbose = 0x40
	// A path that exists and is absolute is never taken for an address, a connection string or the data itself.
	absolute, err := filepath.Abs(path)
	if err != nil {
		return 0, err
	}
	if info, err := os.Stat(absolute); err != nil {
		return 0, errors.Unwrap(err)
	} else if !info.Mode().IsRegular() || strings.HasPrefix(absolute, "/vsi") {
		return 0, errors.New("it is not a plain file; give the path of one")
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	allowed := make([]*byte, len(drivers)+1)
	for i, d := range drivers {
		allowed[i] = cString(d.name)
		pinner.Pin(allowed[i])
	}
	dataset := g.GDALOpenEx(absolute, kind|verbose, &allowed[0], 0, 0)
	if dataset == 0 {
		return 0, fmt.Errorf("it is damaged, or not what its name says%s; copy or export it again", g.because())
	}
	return dataset, nil
}
