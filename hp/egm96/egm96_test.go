package egm96

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func ExampleHeight() {
	fmt.Printf("In Zurich, sea level is %.0f m above the ellipsoid.\n", Height(47.38, 8.54))
	// Output: In Zurich, sea level is 47 m above the ellipsoid.
}

func TestHeightAgreesWithPROJ(t *testing.T) {
	if _, err := exec.LookPath("gdaltransform"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs GDAL's programs")
	}
	places := [][2]float64{{90, 0}, {-90, 77}, {89.9, 10}, {0, 180}, {0, -180}, {-17, 179.9}, {4.75, 78.75}, {-8.25, 147.25}, {10.75, -73.75}}
	random := rand.New(rand.NewPCG(96, 0))
	for range 50_000 {
		places = append(places, [2]float64{180*random.Float64() - 90, 360*random.Float64() - 180})
	}
	var input strings.Builder
	for _, p := range places {
		fmt.Fprintln(&input, p[1], p[0], 0)
	}
	proj := exec.Command("gdaltransform", "-s_srs", "EPSG:4326+5773", "-t_srs", "EPSG:4979")
	proj.Stdin = strings.NewReader(input.String())
	output, err := proj.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, worst := strings.NewReader(string(output)), 0.0
	for _, p := range places {
		var lon, lat, want float64
		if _, err := fmt.Fscan(answers, &lon, &lat, &want); err != nil {
			t.Fatal(err)
		}
		got := Height(p[0], p[1])
		if worst = max(worst, math.Abs(got-want)); !(worst <= 0.1) {
			t.Fatalf("at %v: %v m, but PROJ has %v m", p, got, want)
		}
	}
	t.Logf("within %.3f m", worst)
}

func TestHeightWrapsAndRefusesWhatIsNoPlace(t *testing.T) {
	if a, b := Height(40, 285), Height(40, -75); a != b {
		t.Errorf("285° east has %v m, and 75° west %v m", a, b)
	}
	for _, p := range [][2]float64{{90.1, 0}, {math.NaN(), 0}, {0, math.NaN()}, {0, math.Inf(1)}} {
		if got := Height(p[0], p[1]); !math.IsNaN(got) {
			t.Errorf("at %v: %v, want NaN", p, got)
		}
	}
}
