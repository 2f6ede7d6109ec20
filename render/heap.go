package render

// #include <stdlib.h>
import "C"

// keepScratchMemory stops the C heap from shrinking between draws.
//
// Mesa's software driver allocates and frees megabytes in each large draw. glibc
// hands them back to the kernel every time, and the page faults then take a quarter
// of the frame. It stops once it has seen a larger block freed, of up to 32 MB, so
// it is shown one. The block is never touched, and a program's own malloc settings win.
func keepScratchMemory() { C.free(C.malloc(24 << 20)) }
