package main

import (
	"context"
	"encoding/binary"
	"io"
	"net"

	"example.com/farplane/origin"
)

// serve collects each client's position every tick, and sends all of them to all.
// It draws nothing, so its origin can stay at zero.
func (p *peer) serve(listener net.Listener) error {
	var clients []net.Conn
	defer func() {
		for _, conn := range clients {
			_ = conn.Close()
		}
	}()
	for range voyages {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		clients = append(clients, conn)
	}
	for range ticks {
		var boats []origin.CellPos
		for _, conn := range clients {
			got, err := receive(conn)
			if err != nil {
				return err
			}
			boats = append(boats, got...)
		}
		for _, conn := range clients {
			if err := send(conn, boats...); err != nil {
				return err
			}
		}
		p.seen = append(p.seen, boats)
	}
	return nil
}

// sail moves one boat, keeps the origin near it, and hears where all boats are.
func (p *peer) sail(ctx context.Context, address string, v voyage) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	for tick := range ticks {
		position := v.start.Add(v.step.Mul(float64(tick)))
		if _, err := p.frame.Update(origin.Focus{Position: position}); err != nil {
			return err
		}
		boat, err := p.frame.Lattice().Locate(position)
		if err != nil {
			return err
		}
		if err := send(conn, boat); err != nil {
			return err
		}
		boats, err := receive(conn)
		if err != nil {
			return err
		}
		p.seen = append(p.seen, boats)
	}
	return nil
}

// send writes one packet: its length in two bytes, then cell positions.
func send(w io.Writer, boats ...origin.CellPos) (err error) {
	packet := make([]byte, 2)
	for _, boat := range boats {
		if packet, err = boat.AppendBinary(packet); err != nil {
			return err
		}
	}
	binary.BigEndian.PutUint16(packet, uint16(len(packet)-2))
	_, err = w.Write(packet)
	return err
}

func receive(r io.Reader) (boats []origin.CellPos, err error) {
	var length uint16
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return nil, err
	}
	packet := make([]byte, length)
	if _, err := io.ReadFull(r, packet); err != nil {
		return nil, err
	}
	for len(packet) > 0 {
		var boat origin.CellPos
		if boat, packet, err = origin.CutCellPos(packet); err != nil {
			return nil, err
		}
		boats = append(boats, boat)
	}
	return boats, nil
}
