package matcher

import (
	"embed"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

// hallTTL makes halls expire if all nodes have gone.
const hallTTL = time.Minute

//go:embed lua/*.lua
var sources embed.FS

func script(name string) redisstore.Script { return redisstore.NewScript(name, sources, journal.Lua) }

// Config is what a Matcher works with.
type Config struct {
	// Settings returns the event's current settings.
	Settings func() protocol.Settings
	// Now returns the time on the clock that all nodes share.
	Now func() time.Time
	// ObservePass, if it is set, is told how long each finished pass took.
	ObservePass func(time.Duration)
}

// Matcher is one node's part in matching for one event. Shake, Attend and Leave
// must be called by one goroutine; passes may run beside them.
type Matcher struct {
	config Config
	node   string
	// batch numbers this node's calls, so that Redis can ignore a repeat.
	batch int64
	// online is the number of guests on this node, as last given to Attend.
	online int
	// profiles is a buffer that Shake reuses.
	profiles redisstore.ListBuilder
	// early is the pass that ReadAhead has begun, until Pass takes it over.
	early atomic.Pointer[pass]
	// inPass means that this node may hold the lease of an unfinished pass.
	inPass atomic.Bool
	pages  pageCache
}

// New makes a matcher.
func New(config Config) *Matcher { return &Matcher{config: config, node: uuid.NewString()[:13]} }

// window numbers the window that contains a time in Unix milliseconds.
func window(settings protocol.Settings, millis int64) int64 {
	return millis / (int64(settings.WindowS) * 1000)
}

// edge is the start of a window.
func edge(settings protocol.Settings, window int64) time.Time {
	return time.Unix(window*int64(settings.WindowS), 0)
}

// oldestWait is the earliest start that a wait can have. If no node ran a pass
// for so long that a hall expired, its guests are no longer waiting.
func oldestWait(settings protocol.Settings, now int64) int64 {
	return now - int64(settings.MaxWaitS)*1000 - hallTTL.Milliseconds()
}
