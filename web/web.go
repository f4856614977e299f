// Package web serves the pages, which are embedded as they are written.
package web

import (
	"context"
	"net/http"
)

// Handler serves the pages and their files. exists reports whether there is an
// event with an id.
func Handler(exists func(ctx context.Context, event string) bool) http.Handler {
	return http.NotFoundHandler()
}
