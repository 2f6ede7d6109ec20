// Package table reads tables as people and programs save them: tracks, points and camera paths. It finds
// the header and the separator, splits rows as a stream, and knows what names and numbers mean.
package table
