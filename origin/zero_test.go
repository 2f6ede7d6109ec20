package origin_test

import (
	"context"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

func TestNilAndZeroValuesAreRefused(t *testing.T) {
	saved := must(started(nil).MarshalBinary())
	for _, f := range []*origin.Frame{nil, {}} {
		refused(t, "Update", second(f.Update(origin.Focus{})), nil)
		refused(t, "SetStrategy", f.SetStrategy(origin.Grid{}), nil)
		refused(t, "Request", f.Request(origin.Change{}), nil)
		refused(t, "MarshalBinary", second(f.MarshalBinary()), nil)
		refused(t, "Restore", f.Restore(saved, hp.Transform{}), nil)
		refused(t, "Track", second(f.Track(vec{})), nil)
		refused(t, "NewChunks", second(origin.NewChunks(f, origin.ChunkConfig[points]{})), nil)

		scopes := origin.NewScopes(f)
		equal(t, "the public frame shifts", goTo(scopes.ByID(0).Frame, 5e7), true)
		must(scopes.Pin(origin.Scope{ID: 1}, vec{}))
	}
	load := func(context.Context, origin.Cell) (points, error) { return nil, nil }
	for _, chunks := range []*origin.Chunks[points]{nil, {}} {
		refused(t, "NewStream", second(origin.NewStream(chunks, origin.StreamConfig[points]{Radius: 1, Load: load})), nil)
	}
	var scopes origin.Scopes
	refused(t, "Ensure", second(scopes.Ensure(origin.Scope{ID: 1}, origin.Lattice{})), nil)
	refused(t, "Pin", second(scopes.Pin(origin.Scope{ID: 1}, vec{})), nil)
}
