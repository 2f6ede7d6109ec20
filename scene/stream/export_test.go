package stream

// AwaitWorkers returns when the workers have done all that they may before the next selection.
func (l *Loader) AwaitWorkers() { l.workers.running.Wait() }
