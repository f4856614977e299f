package server

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/refusal"
)

// A handler's answer is sent as JSON with 200, unless it is nil (204) or one of these.
type (
	created struct{ body any }
	file    struct {
		mediaType string
		// name makes it a download.
		name      string
		immutable bool
		write     func(io.Writer) error
	}
)

var statuses = map[protocol.Code]int{
	protocol.BadMessage:         http.StatusBadRequest,
	protocol.Unauthorized:       http.StatusUnauthorized,
	protocol.Forbidden:          http.StatusForbidden,
	protocol.NotOnRoster:        http.StatusForbidden,
	protocol.NotFound:           http.StatusNotFound,
	protocol.MethodNotAllowed:   http.StatusMethodNotAllowed,
	protocol.PreconditionFailed: http.StatusPreconditionFailed,
	protocol.TooLarge:           http.StatusRequestEntityTooLarge,
	protocol.Invalid:            http.StatusUnprocessableEntity,
	protocol.RateLimited:        http.StatusTooManyRequests,
	protocol.TooManyTries:       http.StatusTooManyRequests,
	protocol.Unavailable:        http.StatusServiceUnavailable,
}

func (s *Server) writeAnswer(w http.ResponseWriter, r *http.Request, answer any) {
	switch answer := answer.(type) {
	case nil:
		w.WriteHeader(http.StatusNoContent)
	case created:
		writeJSON(w, http.StatusCreated, answer.body)
	case file:
		s.writeFile(w, r, answer)
	default:
		writeJSON(w, http.StatusOK, answer)
	}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	switch body := body.(type) {
	case protocol.Event:
		w.Header().Set("ETag", body.ETag)
	case protocol.Round:
		w.Header().Set("ETag", body.ETag)
	case protocol.SignIn:
		w.Header().Set("ETag", body.ETag)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
}

// writeError tells a caller nothing about a fault but that it may try again.
func (s *Server) writeError(w http.ResponseWriter, r *http.Request, err error) {
	refused := refusal.Of(err)
	if refused == nil {
		refused = refusal.ErrUnavailable
		if r.Context().Err() == nil {
			// The pattern, because a path can hold a claim code.
			s.config.Log.WarnContext(r.Context(), "a request failed", "route", r.Pattern, "error", err)
		}
	}
	if refused.Retry() {
		w.Header().Set("Retry-After", "1")
	}
	if refused.Code == protocol.Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, cmp.Or(statuses[refused.Code], http.StatusConflict), protocol.ErrorBody{Error: refused})
}

func (s *Server) writeFile(w http.ResponseWriter, r *http.Request, f file) {
	header := w.Header()
	header.Set("Content-Type", f.mediaType)
	header.Set("Cache-Control", "no-store")
	if f.immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if f.name != "" {
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
	}
	out := &watchedWriter{Writer: w}
	switch err := f.write(out); {
	case err == nil:
	case !out.begun:
		header.Del("Content-Disposition")
		s.writeError(w, r, err)
	default:
		panic(http.ErrAbortHandler) // Half a file must not look like a whole one.
	}
}

type watchedWriter struct {
	io.Writer
	begun bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.begun = true
	return w.Writer.Write(p)
}

// list serves one page of a list under a name. next is null at the end.
func list[T any](ctx context.Context, c *call, name string, read func(context.Context, ledger.Page) (present.Page[T], error)) (map[string]any, error) {
	request, err := c.page()
	if err != nil {
		return nil, err
	}
	page, err := read(ctx, request)
	answer := map[string]any{name: page.Items, "next": nil}
	if page.Next != 0 {
		answer["next"] = strconv.FormatInt(page.Next, 10)
	}
	return answer, err
}
