package xtest

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"net/url"
	"strings"

	"github.com/jezek/xgb/xproto"
)

// Window is a program's window. Its methods do what a desktop would do to it.
type Window struct {
	s  *Server
	id xproto.Window
}

// Window waits until a window whose title contains title is shown, and focuses it.
func (s *Server) Window(title string) *Window {
	s.t.Helper()
	w := &Window{s: s}
	Await(s.t, "a window called "+title, func() bool {
		tree, err := xproto.QueryTree(s.conn, s.root).Reply()
		s.must(err)
		for _, w.id = range tree.Children {
			if w.shown() && strings.Contains(w.Title(), title) {
				return true
			}
		}
		return false
	})
	w.SetFocused(true)
	return w
}

func (w *Window) shown() bool {
	a, err := xproto.GetWindowAttributes(w.s.conn, w.id).Reply()
	return err == nil && a.MapState == xproto.MapStateViewable
}

// Title returns the window's title, or "" once it is gone.
func (w *Window) Title() string {
	p, err := xproto.GetProperty(w.s.conn, false, w.id, w.s.atom("_NET_WM_NAME"), xproto.AtomAny, 0, 1024).Reply()
	if err != nil {
		return ""
	}
	return string(p.Value)
}

// Screenshot returns what the window shows now, up to the screen's right and bottom edges.
func (w *Window) Screenshot() *image.RGBA {
	w.s.t.Helper()
	d := xproto.Drawable(w.id)
	g, err := xproto.GetGeometry(w.s.conn, d).Reply()
	w.s.must(err)
	screen := xproto.Setup(w.s.conn).DefaultScreen(w.s.conn)
	g.Width, g.Height = min(g.Width, screen.WidthInPixels-uint16(g.X)), min(g.Height, screen.HeightInPixels-uint16(g.Y))
	shot, err := xproto.GetImage(w.s.conn, xproto.ImageFormatZPixmap, d, 0, 0, g.Width, g.Height, math.MaxUint32).Reply()
	w.s.must(err)
	m := image.NewRGBA(image.Rect(0, 0, int(g.Width), int(g.Height)))
	for i := 0; i < len(m.Pix); i += 4 {
		m.Pix[i], m.Pix[i+1], m.Pix[i+2], m.Pix[i+3] = shot.Data[i+2], shot.Data[i+1], shot.Data[i], 255
	}
	return m
}

// MoveMouse puts the pointer on a pixel of the window.
func (w *Window) MoveMouse(x, y int) {
	w.s.t.Helper()
	w.s.Do(fmt.Sprintf("mousemove --window %d %d %d", w.id, x, y))
}

// Resize changes the window's size in pixels, as dragging its corner does.
func (w *Window) Resize(width, height int) {
	w.s.t.Helper()
	const mask = xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	w.s.must(xproto.ConfigureWindowChecked(w.s.conn, w.id, mask, []uint32{uint32(width), uint32(height)}).Check())
}

// SetFocused gives the window the keyboard, or takes it away.
func (w *Window) SetFocused(on bool) {
	w.s.t.Helper()
	focus := xproto.Window(xproto.WindowNone)
	if on {
		focus = w.id
	}
	w.s.must(xproto.SetInputFocusChecked(w.s.conn, xproto.InputFocusNone, focus, xproto.TimeCurrentTime).Check())
}

// SetMinimised tells the window that it has been minimised or restored.
func (w *Window) SetMinimised(on bool) {
	w.s.t.Helper()
	const normal, iconic = 1, 3
	value := make([]byte, 8)
	binary.LittleEndian.PutUint32(value, normal)
	if on {
		binary.LittleEndian.PutUint32(value, iconic)
	}
	state := w.s.atom("WM_STATE")
	w.s.setProperty(w.id, state, state, 32, value)
}

// RequestClose presses the window's close button.
func (w *Window) RequestClose() {
	w.s.t.Helper()
	w.message("WM_PROTOCOLS", [5]uint32{uint32(w.s.atom("WM_DELETE_WINDOW"))})
}

// Drop drops files, given by absolute paths, on the window by the XDND protocol.
// The program must be reading its events meanwhile.
func (w *Window) Drop(paths ...string) {
	s := w.s
	s.t.Helper()
	source, err := xproto.NewWindowId(s.conn)
	s.must(err)
	s.must(xproto.CreateWindowChecked(s.conn, 0, source, s.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	s.must(xproto.SetSelectionOwnerChecked(s.conn, source, s.atom("XdndSelection"), xproto.TimeCurrentTime).Check())
	const version = 5 << 24
	w.message("XdndEnter", [5]uint32{uint32(source), version, uint32(s.atom("text/uri-list"))})
	w.message("XdndDrop", [5]uint32{uint32(source)})

	var ask xproto.SelectionRequestEvent
	Await(s.t, "the window to take the dropped files", func() (asked bool) {
		event, _ := s.conn.PollForEvent()
		ask, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	var list []byte
	for _, path := range paths {
		list = fmt.Appendf(list, "%s\r\n", &url.URL{Scheme: "file", Path: path})
	}
	s.setProperty(ask.Requestor, ask.Property, ask.Target, 8, list)
	w.send(xproto.SelectionNotifyEvent{
		Time: ask.Time, Requestor: ask.Requestor, Selection: ask.Selection, Target: ask.Target, Property: ask.Property,
	}.Bytes())
}

func (w *Window) message(kind string, data [5]uint32) {
	w.s.t.Helper()
	w.send(xproto.ClientMessageEvent{
		Format: 32, Window: w.id, Type: w.s.atom(kind), Data: xproto.ClientMessageDataUnionData32New(data[:]),
	}.Bytes())
}

func (w *Window) send(event []byte) {
	w.s.t.Helper()
	w.s.must(xproto.SendEventChecked(w.s.conn, false, w.id, xproto.EventMaskNoEvent, string(event)).Check())
}
