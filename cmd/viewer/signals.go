package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilInterrupted returns a context that ends on Ctrl-C, on SIGTERM, or when the terminal
// is closed, so that a command can remove what it has half written. After that, a second
// Ctrl-C ends the program wherever it is. A second hang-up does not: shells often send two.
func untilInterrupted() context.Context {
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP) // it lasts as long as the process
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
