package input

// Progress tells how many of a file's bytes have been read, in steps of a thousandth or more.
type Progress struct {
	Report func(done, total int64) // may be nil
	Total  int64
	done   int64
}

// Reach says that a share of the work, from 0 to 1, is done.
func (p *Progress) Reach(share float64) {
	done := int64(share * float64(p.Total))
	if p.Report != nil && done > p.done && (done-p.done > p.Total/1000 || done == p.Total) {
		p.done = done
		p.Report(done, p.Total)
	}
}
