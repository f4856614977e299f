package server

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/supervise"
)

// originPolicy decides which pages may call the API and open sockets.
type originPolicy struct {
	listed  []string
	node    *node.Node
	metrics *metrics.Set
	log     *supervise.LimitedLog
}

func newOriginPolicy(config Config, counters *metrics.Set) *originPolicy {
	return &originPolicy{
		listed: config.AllowedOrigins, node: config.Service, metrics: counters,
		log: &supervise.LimitedLog{Log: config.Log, Period: time.Minute, Message: "a page of another origin was refused"},
	}
}

// allows accepts clients that are no browser, the server's own pages under
// any of its names, and the origins that the operator listed.
func (p *originPolicy) allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || p.lists(origin) {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil || page.Host == "" {
		return false
	}
	// Proxies rewrite Host. A page cannot set X-Forwarded-Host on a socket.
	return strings.EqualFold(page.Host, r.Host) || strings.EqualFold(page.Host, r.Header.Get("X-Forwarded-Host")) ||
		p.node.IsOwnOrigin(origin)
}

// refuse says, in the log too, which flag would allow a socket's origin. A browser hides
// the answer from its page, so the socket of a phone check names the check that is to show it.
func (p *originPolicy) refuse(r *http.Request) error {
	origin := plainOrigin(r)
	p.metrics.CountDropped(metrics.ForeignOrigin)
	p.log.Warn(originRemedy(origin))

	ctx, cancel := context.WithTimeout(r.Context(), quick)
	defer cancel()
	if query := r.URL.Query(); query.Has("check") {
		if event, err := p.node.Event(ctx, query.Get("event")); err == nil {
			_ = event.Checks.NoteRefusedOrigin(ctx, query.Get("check"), origin) // The check then shows the general remedy.
		}
	}
	return protocol.Errorf(protocol.Forbidden, "%v", originRemedy(origin))
}

func originRemedy(origin string) error {
	return fmt.Errorf("the origin %s is not allowed: give it as --public-url if it is the server's own, or else in --allowed-origins", origin)
}

// plainOrigin is the request's origin, made safe to show.
func plainOrigin(r *http.Request) string {
	return fmt.Sprintf("%.200s", strings.Map(func(c rune) rune {
		if c <= ' ' || c > '~' {
			return '?'
		}
		return c
	}, r.Header.Get("Origin")))
}

func (p *originPolicy) lists(origin string) bool {
	return slices.ContainsFunc(p.listed, func(allowed string) bool {
		return allowed == "*" || protocol.IsSameOrigin(allowed, origin)
	})
}

// handleCORS reports whether it has answered the request, as it does a preflight.
func (p *originPolicy) handleCORS(w http.ResponseWriter, r *http.Request) bool {
	// The browser will not send the request, and tells only its own console why.
	if r.Method == http.MethodOptions && !p.allows(r) {
		p.log.Warn(originRemedy(plainOrigin(r)))
	}
	if len(p.listed) == 0 {
		return false
	}
	header, origin := w.Header(), r.Header.Get("Origin")
	header.Add("Vary", "Origin")
	if origin == "" || !p.lists(origin) {
		return false
	}
	header.Set("Access-Control-Allow-Origin", origin)
	if r.Method != http.MethodOptions {
		header.Set("Access-Control-Expose-Headers", "ETag")
		return false
	}
	header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
	header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, If-Match")
	header.Set("Access-Control-Max-Age", "7200")
	w.WriteHeader(http.StatusNoContent)
	return true
}
