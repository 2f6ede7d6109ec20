package scenefile

// Limit counts what the objects of one file ask for.
type Limit struct {
	Most         float64
	What, Remedy string
	Count        float64
}

// Add counts some more for an object, and names that object if they pass the limit.
func (l *Limit) Add(spec *Object, count float64) error {
	if l.Count += count; l.Count > l.Most {
		return spec.Errorf("with this object the file has more than %.0f %s; %s", l.Most, l.What, l.Remedy)
	}
	return nil
}
