package content

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/scalar"
)

func (r *reader) readInstanced(data []byte) error {
	t, err := r.split(data, 32)
	if err != nil {
		return err
	}
	instances := r.instances(t)
	if t.err != nil {
		return t.err
	}
	model, base := t.body, r.Base
	switch format := t.extra[0]; format {
	case 0:
		if model, base, err = r.fetch(base, strings.TrimRight(string(t.body), " \x00")); err != nil {
			return err
		}
	case 1:
	default:
		return fmt.Errorf("byte 28: gltfFormat is %d; use 0 for a URI or 1 for a GLB", format)
	}
	surfaces, err := r.readGLTF(model, base)
	if err != nil {
		return err
	}
	return r.add(surfaces, instances, t.batchTable())
}

func (r *reader) instances(t *tables) []instance {
	count := t.count("INSTANCES_LENGTH", maxPlacements)
	position := t.positions(count)
	up := t.directions(count, "NORMAL_UP", "NORMAL_UP_OCT32P", scalar.Uint16)
	right := t.directions(count, "NORMAL_RIGHT", "NORMAL_RIGHT_OCT32P", scalar.Uint16)
	scales, unevenScales := t.array("SCALE", count, scalar.Float32), t.array("SCALE_NON_UNIFORM", 3*count, scalar.Float32)
	ids := t.array("BATCH_ID", count, scalar.Uint16)
	upright := string(t.semantics["EAST_NORTH_UP"]) == "true"
	if t.err != nil {
		return nil
	}
	instances := make([]instance, count)
	for i := range instances {
		at, axes, scale, feature := position(i), mgl64.Ident3(), mgl64.Vec3{1, 1, 1}, uint32(i)
		if up != nil && right != nil {
			x, y := right(i), up(i)
			axes = mgl64.Mat3FromCols(x, y, x.Cross(y))
		} else if upright {
			east, north, zenith := wgs84.FromECEF(at).ENU()
			axes = mgl64.Mat3FromCols(earthFixed(east), earthFixed(north), earthFixed(zenith))
		}
		if unevenScales.Len() > 0 {
			scale = vectorAt(unevenScales, i)
		}
		if scales.Len() > 0 {
			scale = scale.Mul(scales.At(i))
		}
		if ids.Len() > 0 {
			feature = uint32(ids.At(i))
		}
		tileFromInstance := axes.Mul3(mgl64.Diag3(scale)).Mat4()
		tileFromInstance.SetCol(3, at.Vec4(1))
		instances[i] = instance{r.SourceFromTile.Mul4(tileFromInstance), feature}
	}
	return instances
}

func earthFixed(universe mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{universe[0], -universe[2], universe[1]}
}
