package draft

import "io/fs"

// Opener is the Files of a caller who resolves URIs itself.
type Opener struct {
	Open  func(uri string) ([]byte, error) // may be nil
	found map[string]opened
}

type opened struct {
	file *File
	err  error
}

// Find calls Open, once for each URI.
func (o *Opener) Find(_, uri string) (*File, error) {
	if o.Open == nil {
		return nil, fs.ErrNotExist
	}
	result, ok := o.found[uri]
	if !ok {
		var data []byte
		if data, result.err = o.Open(uri); result.err == nil {
			result.file = &File{Path: uri, Data: data}
		}
		if o.found == nil {
			o.found = map[string]opened{}
		}
		o.found[uri] = result
	}
	return result.file, result.err
}
