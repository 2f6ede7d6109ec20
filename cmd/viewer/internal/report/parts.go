package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
)

//go:embed parts.html page.css
var parts embed.FS

// Template parses the text of a page. Besides funcs, the text may use what all reports share:
//
//	{{template "head" TITLE}}    all up to and including <body>, with the style sheet page.css
//	{{template "chart" CHART}}   a [Chart], as a <figure>
//	{{pngURL IMAGE}}             an image.Image, for src; pngSrcset is the same for srcset
//	{{gifURL BYTES}}             a GIF file, for src
func Template(text string, funcs template.FuncMap) (*template.Template, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"pngURL":    pngURL,
		"pngSrcset": pngSrcset,
		"gifURL":    func(data []byte) template.URL { return dataURL("image/gif", data) },
	}).Funcs(funcs).ParseFS(parts, "parts.html", "page.css")
	if err != nil {
		return nil, err
	}
	return t.Parse(text)
}

func pngURL(picture image.Image) (template.URL, error) {
	var b bytes.Buffer
	err := png.Encode(&b, picture)
	return dataURL("image/png", b.Bytes()), err
}

func pngSrcset(picture image.Image) (template.Srcset, error) {
	url, err := pngURL(picture)
	return template.Srcset(url), err //nolint:gosec // base64 of our own picture
}

func dataURL(mediaType string, data []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)) //nolint:gosec // likewise
}
