package lascrs

import "example.com/farplane/internal/gdal"

// ReadAsVersion1 reads only what placed the layers of a save of version 1, whose cameras and
// objects stand where those layers lay: the WKT, or else the codes of a horizontal and a vertical system.
func (records Records) ReadAsVersion1() System {
	text := records.WKT
	if keys := readDirectory(records); text == "" || records.WKTByLibLAS {
		if text = keys.epsg(projectedKey); keys.code(projectedKey) == 0 && keys.code(modelKey) != projectedModel {
			text = keys.epsg(geographicKey)
		}
		if vertical := keys.epsg(verticalKey); text != "" && vertical != "" {
			text += "+" + vertical
		}
	}
	if text == "" {
		return System{}
	}
	if _, err := gdal.ParseCRS(text); err != nil {
		return System{Fault: err}
	}
	return System{Text: text, Placed: true}
}
