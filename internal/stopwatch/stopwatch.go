// Package stopwatch times frames and their parts, to a microsecond or better on every system.
//
// On Windows, time.Now moves in steps of 0.5 to 16 ms, so it reads most parts of a frame as zero.
package stopwatch

import "time"

// Now returns a time to compare with other results of Now, and with nothing else.
func Now() time.Time { return now() }

// Since returns the time that has passed since a result of Now.
func Since(start time.Time) time.Duration { return now().Sub(start) }
