package headless

import (
	"strings"
	"testing"
)

const (
	intel   = "Mesa Intel(R) UHD Graphics 630 (CFL GT2)"
	geForce = "NVIDIA GeForce RTX 4070/PCIe/SSE2"
)

func TestADiscreteCardIsPreferred(t *testing.T) {
	for name, want := range map[string]int{
		geForce: 1, "Tesla T4/PCIe/SSE2": 1, "NV137": 1, "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)": 1,
		"AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 15.0.7, DRM 3.49)": 1,
		"AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 17.0.6, DRM 3.57)":   0,
		"AMD Radeon RX Vega 10 Graphics (raven, LLVM 15.0.7, DRM 3.49)":   0,
		"Mesa Intel(R) Arc(tm) Graphics (MTL)":                            0,
	} {
		if got := fastestGPU([]string{intel, name}); got != want {
			t.Errorf("beside an integrated GPU, %s: got number %d", name, got)
		}
	}
}

func TestAGPUIsChosenByNumberOrName(t *testing.T) {
	names := []string{intel, geForce, geForce}
	for choice, want := range map[string]int{"0": 0, "2": 2, "nvidia": 1, "4070": 1, "INTEL": 0} {
		if got, err := chooseGPU(names, choice); got != want || err != nil {
			t.Errorf("%s: got %d and %v, want %d", choice, got, err, want)
		}
	}
	for _, choice := range []string{"3", "-1", "radeon"} {
		if _, err := chooseGPU(names, choice); err == nil || !strings.Contains(err.Error(), "1: "+geForce) {
			t.Errorf("%s: got %v, want a list of the GPUs", choice, err)
		}
	}
}

func TestTheChosenGPUIsOpenedOrElseNone(t *testing.T) {
	t.Setenv("FARPLANE_GPU", "0")
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	c.Close()
	t.Setenv("FARPLANE_GPU", "abacus")
	if _, err := Open(); err == nil || !strings.Contains(err.Error(), "\n  0: ") {
		t.Errorf("got %v, want a list of the GPUs", err)
	}
}
