package server

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxAudits downloads are under way at once. Further ones wait, and are served in order
	// instead of all finishing late together.
	maxAudits = 16
	// A download that has waited for its client for slowAfter in all gives its place up, and
	// goes on among the slow ones. Those may hold slowAuditBytes together, and further ones are cut.
	slowAfter      = 250 * time.Millisecond
	slowAuditBytes = 256 << 20
	// auditPageBytes is about what a download holds of the log.
	auditPageBytes = 512 << 10
)

// auditDownloads sends audit files so that slow clients keep nobody else waiting.
type auditDownloads struct {
	places, work workLimiter
	slowBytes    *semaphore.Weighted
}

func newAuditDownloads() *auditDownloads {
	return &auditDownloads{places: newWorkLimiter(maxAudits), work: newCPULimiter(), slowBytes: semaphore.NewWeighted(slowAuditBytes)}
}

func (d *auditDownloads) send(ctx context.Context, c *call, w io.Writer, write func(io.Writer) error) error {
	if err := d.places.acquire(ctx); err != nil {
		return err
	}
	control, release := http.NewResponseController(c.w), d.places.release
	var stepAside sync.Once
	defer func() {
		stepAside.Do(func() {}) // It waits for a timer that is running, and stops a later one.
		release()
	}()
	onSlow := func(held int64) {
		if !d.slowBytes.TryAcquire(held) {
			_ = control.SetWriteDeadline(time.Now())
			return
		}
		release()
		release = func() { d.slowBytes.Release(held) }
	}

	patience := slowAfter
	return d.work.stream(ctx, writerFunc(func(p []byte) (int, error) {
		started := time.Now()
		_ = control.SetWriteDeadline(started.Add(time.Minute)) // For a client that stops reading.
		timer := time.AfterFunc(patience, func() { stepAside.Do(func() { onSlow(auditPageBytes + int64(len(p))) }) })
		defer func() {
			timer.Stop()
			patience = max(0, patience-time.Since(started))
		}()
		return w.Write(p)
	}), write)
}
