package batch

import (
	"context"
	"time"
)

// Bell wakes one goroutine. Rings that come before it wakes count as one.
type Bell chan struct{}

// NewBell makes a bell.
func NewBell() Bell { return make(Bell, 1) }

// Ring never blocks.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Wait returns true when the bell has rung, and false when ctx has ended.
func (b Bell) Wait(ctx context.Context) bool {
	select {
	case <-b:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// WaitAtMost is Wait that also returns true once d has passed.
func (b Bell) WaitAtMost(ctx context.Context, d time.Duration) bool {
	select {
	case <-b:
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Sleep returns true after d, or false as soon as ctx ends.
func Sleep(ctx context.Context, d time.Duration) bool { return Bell(nil).WaitAtMost(ctx, d) }
