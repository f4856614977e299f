package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"github.com/shakehall/shakehall/internal/metrics"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/refusal"
	"github.com/shakehall/shakehall/internal/roster"
	"github.com/shakehall/shakehall/internal/supervise"
	"github.com/shakehall/shakehall/web"
)

// Config is what New needs. It holds internal types, so other programs use Open.
type Config struct {
	Service *node.Node
	// AllowedOrigins may call the API and open sockets from a browser, beside
	// the server's own pages. "*" allows all.
	AllowedOrigins []string
	// Rehearse plays an event with simulated guests, and returns their report.
	Rehearse func(ctx context.Context, event string, rehearsal protocol.Rehearsal) (any, error)
	// Metrics serves /metrics. It is nil if they are served elsewhere.
	Metrics http.Handler
	Log     *slog.Logger

	// MaxSockets is Limits.Sockets.
	MaxSockets int
	// MaxStrangers limits the sockets that have not said hello, as Limits.AnonymousSockets
	// does. HelloTimeout is how long each of them may take.
	MaxStrangers int
	HelloTimeout time.Duration
	// Heartbeat is the time between pings. A socket that is silent for two of
	// them, and a little more, is closed.
	Heartbeat    time.Duration
	RosterBytes  int64
	RosterLimits roster.Limits
}

// Server is the http.Handler for all of Shakehall: the API, the sockets and the pages.
// Their paths are absolute, so it must be served at the root of its host.
type Server struct {
	config     Config
	mux        *http.ServeMux
	metrics    *metrics.Set
	supervisor supervise.Supervisor
	sockets    *sockets
	writers    writers
	rehearsing sync.Mutex
	draining   atomic.Bool
	// release closes what Open has opened, once.
	release func() error
	stopped chan struct{}
	origins *originPolicy
	fullLog *supervise.LimitedLog

	// These keep callers without a token from using up the node.
	largeBodies  *semaphore.Weighted
	audits       *auditDownloads
	qrWork       workLimiter
	pictureReads singleflight.Group
}

// New makes a server for a node that its caller starts and stops. Other programs use Open.
func New(config Config) *Server {
	counters := metrics.New()
	if config.Service != nil {
		counters = config.Service.Metrics()
	}
	s := &Server{
		metrics: counters, supervisor: supervise.Supervisor{Log: config.Log, Count: counters.CountPanic},
		config: config, mux: http.NewServeMux(), sockets: newSockets(config.MaxStrangers, config.Heartbeat, counters),
		largeBodies: semaphore.NewWeighted(maxLargeBodies), audits: newAuditDownloads(), qrWork: newCPULimiter(),
		origins: newOriginPolicy(config, counters),
		fullLog: &supervise.LimitedLog{Log: config.Log, Period: time.Minute, Message: "guests are turned away: raise --max-connections and the open-file limit, or add a node"},
	}
	s.mountAPI()
	s.mux.HandleFunc("GET /ws", s.serveSocket)
	s.mux.HandleFunc("GET /healthz", s.serveHealth)
	s.mux.HandleFunc("GET /readyz", s.serveReady)
	if config.Metrics != nil {
		s.mux.Handle("GET /metrics", config.Metrics)
	}
	s.mux.Handle("/", web.Handler(func(ctx context.Context, event string) bool {
		// While SQL is down the page is served, and says so itself.
		_, err := config.Service.Event(ctx, event)
		return refusal.Of(err) == nil
	}))
	return s
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer s.reportPanic(r)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if !s.origins.handleCORS(w, r) {
		s.mux.ServeHTTP(w, r)
	}
}

// reportPanic logs and counts a handler's panic. It then has net/http drop the
// connection, because the answer may be half written.
func (s *Server) reportPanic(r *http.Request) {
	value := recover()
	if value == nil {
		return
	}
	if err, _ := value.(error); !errors.Is(err, http.ErrAbortHandler) {
		s.supervisor.Report(r.Pattern, value)
	}
	panic(http.ErrAbortHandler)
}

// CloseSockets closes the sockets that are still open, which http.Server does not do,
// and waits until their last messages have been written or ctx ends. Close calls it.
func (s *Server) CloseSockets(ctx context.Context) { s.sockets.closeAll(ctx) }
