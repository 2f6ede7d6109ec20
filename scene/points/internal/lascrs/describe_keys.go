package lascrs

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/farplane/internal/gdal"
)

// describeKeys reads the keys.
func (r *reader) describeKeys(ctx context.Context, keys directory) description {
	d := r.readHorizontal(ctx, keys)
	d.source = "GeoKeys"
	if vertical, own := r.readVertical(keys); vertical != "" {
		d.vertical, d.unit = vertical, own
	}
	if unit := r.unit(keys, verticalUnitsKey); unit != 0 { // it wins: 5703, which is in metres, is often written for feet above the same datum
		d.unit = unit
	}
	return d
}

func (r *reader) readHorizontal(ctx context.Context, keys directory) (d description) {
	model, codeKey := keys.model(), uint16(projectedKey)
	if model == geographicModel || model == geocentricModel {
		codeKey = geographicKey
	}
	if model == 0 {
		if code := keys.code(projectedKey); code > userDefined {
			d.fault = fmt.Errorf("its GeoKeys name the private system %d; give the system with --crs", code)
		} else if keys.epsg(geographicKey) != "" || keys.epsg(datumKey) != "" {
			d.fault = errors.New("its GeoKeys name a datum but no projection; give the system with --crs")
		}
		return d
	}
	// EPSG numbers its angles from 9101 and its scales from 9201. GDAL would take one for a length.
	if unit := keys.code(linearUnitsKey); unit > 9100 && unit < 9300 {
		if delete(keys.keys, linearUnitsKey); model == projectedModel {
			r.warnf("GeoKey %d gives x and y the unit %d, which is no length and is not used", linearUnitsKey, unit)
		}
	}
	if code := keys.epsg(codeKey); code != "" && model != geocentricModel {
		if d.setHorizontal("EPSG:" + code); d.crs != nil {
			return r.refine(ctx, d, keys, model, codeKey)
		} else if keys.code(methodKey) == 0 {
			return d
		}
		keys.keys[codeKey] = value{code: userDefined} // the other keys may spell out what PROJ does not know
	}
	if len(keys.lost) > 0 {
		return description{fault: fmt.Errorf("the value of its GeoKey %d is missing; give the system with --crs", keys.lost[0])}
	}
	if model == projectedModel && keys.epsg(geographicKey)+keys.epsg(datumKey)+keys.epsg(ellipsoidKey) == "" && keys.keys[semiMajorKey].numbers == nil {
		r.warnf("its GeoKeys name no datum, so WGS84 is assumed; if it has another, it may lie several hundred metres from its place")
		keys.keys[geographicKey] = value{code: 4326}
	}
	return r.askGDAL(ctx, keys, model)
}

// refine applies the other keys to the system that a code names. A unit replaces the code's. Any
// others can only repeat what the code says, and programs leave them wrong or incomplete.
func (r *reader) refine(ctx context.Context, coded description, keys directory, model, codeKey uint16) description {
	if coded.crs.Geographic != (model == geographicModel) { // the code is under the wrong key
		return coded
	}
	unitKey, sizeKey := uint16(linearUnitsKey), uint16(linearUnitSizeKey)
	sameUnit := math.Abs(r.unit(keys, unitKey)-coded.crs.Unit) < 1e-12
	if model == geographicModel {
		const degree = 9102
		unitKey, sizeKey, sameUnit = angularUnitsKey, angularUnitSizeKey, keys.code(angularUnitsKey) == degree
	}
	d := coded
	if !sameUnit && keys.code(unitKey) != 0 {
		d = r.askGDAL(ctx, keys.only(func(key uint16) bool { return key == codeKey || key == unitKey || key == sizeKey }), model)
		// Some programs write their default unit beside any code.
		meant := func(crs *gdal.CRS) bool { at := r.place(crs); return coded.crs.MeantFor(at.Lon, at.Lat) }
		if d.crs == nil || coded.vertical != "" || !meant(d.crs) && meant(coded.crs) {
			if d.crs == nil || r.differ(d.crs, coded.crs) {
				r.warnf("GeoKey %d gives x and y a unit that does not fit %.60q, whose own is used", unitKey, coded.crs.Name)
			}
			d = coded
		}
	}
	parameters := keys.only(func(key uint16) bool { return key >= firstParameterKey && key < verticalKey })
	if len(parameters.keys) > 0 && len(keys.lost) == 0 {
		if spelled := r.askGDAL(ctx, keys, model); spelled.crs != nil && r.differ(d.crs, spelled.crs) {
			r.warnf("its GeoKeys name %.60q, which is used, and spell out another projection", coded.crs.Name)
		}
	}
	return d
}

// askGDAL has GDAL read some keys, as those of a GeoTIFF.
func (r *reader) askGDAL(ctx context.Context, keys directory, model uint16) (d description) {
	wkt, warnings, err := gdal.GeoTIFFSystem(ctx, r.path, keys.geoTIFF(model))
	r.warnings = append(r.warnings, warnings...)
	switch {
	case err != nil:
		d.fault = err
	case wkt == "":
		d.fault = errors.New("GDAL finds no coordinate system in its GeoKeys; give one with --crs")
	default:
		d.setHorizontal(wkt)
	}
	return d
}

// readVertical returns the vertical system that the keys name, or "", and its unit if it has one of its own.
func (r *reader) readVertical(keys directory) (vertical string, unit float64) {
	// GeoTIFF 1.0 has codes of its own for verticalKey, which are those of EPSG's datums, and have no unit.
	onDatum := map[uint16]string{5100: "5714", 5101: "5701", 5102: "7968", 5103: "5703", 5104: "5736", 5105: "5705", 5106: "5611", 5171: "5773", 1027: "3855"}
	code, citation := keys.code(verticalKey), keys.keys[verticalCitationKey].text
	var named gdal.Vertical
	if epsg := keys.epsg(verticalKey); epsg != "" {
		named = gdal.ParseVertical(epsg)
	}
	switch datum := keys.code(verticalDatumKey); {
	case code >= 5001 && code <= 5033: // and a code for each ellipsoid
		return verticalWKT(ellipsoidal), 0
	case onDatum[code] != "":
		return onDatum[code], 0
	case named.Kind == gdal.Ellipsoidal: // GeoTIFF 1.1 names a system with three axes
		return verticalWKT(ellipsoidal), named.Unit
	case named.Kind != gdal.Unknown:
		crs, _ := gdal.ParseCRS(keys.epsg(verticalKey))
		if crs != nil { // a compound one
			return node(crs.WKT(), verticalKeyword), named.Unit
		}
		return keys.epsg(verticalKey), named.Unit
	case onDatum[datum] != "":
		return onDatum[datum], 0
	case datum >= 6001 && datum < 7000: // a geodetic datum
		return verticalWKT(ellipsoidal), 0
	case citation != "":
		return verticalWKT(citation), 0
	case keys.epsg(verticalDatumKey) != "":
		return verticalWKT(fmt.Sprint("vertical datum ", datum)), 0
	case code != 0 && code != userDefined:
		r.warnf("GeoKey %d names the unknown height system %d, which is not used", verticalKey, code)
	}
	return "", 0
}
