package sim

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/protocol"
)

// repeatEvery is how rarely a guest sends a draw again, starting with their first.
const repeatEvery = 4

// errDismissed means that the server closed the socket with "do not reconnect".
var errDismissed = errors.New("the server told the guest not to reconnect")

// Guest is one simulated phone. It does one thing at a time, and writes down
// all that it is told.
type Guest struct {
	api   *API
	token string
	// patience is how long an answer may take beyond the time that it is due.
	patience time.Duration
	counters *counters
	onlooker bool
	// reserve is how many tickets the guest keeps. Without one, a draw that ran
	// twice would be stopped by the lack of a ticket, and prove nothing.
	reserve int64

	conn  *websocket.Conn
	state protocol.State
	// waiting is true between a shake's acknowledgement, which names its window,
	// and the end of the wait.
	waiting bool
	window  int64
	// unsure counts the shakes that had no answer but unavailable, and may have
	// counted. Their waits end before a later shake is acknowledged.
	unsure int
	// unanswered is the draw whose answer the guest has yet to get.
	unanswered int64
	dismissed  bool
	// lastTurn is when the latest turn that went well began, in Unix nanoseconds.
	lastTurn atomic.Int64
	// sentOut is the round that has nothing more for this guest.
	sentOut string
	diary
}

// Join adds a simulated guest to the event.
func Join(ctx context.Context, api *API, name, group string) (*Guest, error) {
	var admission protocol.Admission
	err := api.Call(ctx, http.MethodPost, "/guests", protocol.JoinRequest{Name: name, Group: group, Simulated: true}, &admission)
	return &Guest{
		api: api, token: admission.Token, patience: defaultPatience, counters: &counters{},
		diary: diary{id: admission.Guest.ID, results: map[int64]protocol.Result{}},
	}, err
}

// Play shakes and draws until a time, resting for up to rest before each shake.
// It finishes the wait and the draw that are under way, and closes the socket.
func (g *Guest) Play(ctx context.Context, until time.Time, rest time.Duration) {
	defer g.hangUp()
	g.play(ctx, func() bool { return time.Now().Before(until) }, rest)
}

func (g *Guest) play(ctx context.Context, more func() bool, rest time.Duration) {
	for ctx.Err() == nil && !g.dismissed && more() {
		g.attempt(ctx, func() error {
			batch.Sleep(ctx, rand.N(rest+1))
			return g.turn(ctx)
		})
	}
}

// attempt connects if need be, and repeats a draw that has had no answer. Then
// it does a step, and reports whether the socket lasted.
func (g *Guest) attempt(ctx context.Context, step func() error) bool {
	err := g.connect(ctx)
	if err == nil {
		conn := g.conn
		defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
		if g.unanswered != 0 {
			_, err = g.draw(ctx, g.unanswered)
		}
		if err == nil {
			err = step()
		}
		if err == nil {
			return true
		}
		g.socketsLost++
		g.counters.reconnects.Add(1)
	}
	g.hangUp()
	if g.dismissed = errors.Is(err, errDismissed); g.dismissed {
		g.violatef("no answer", "the server refused the guest's token")
	}
	backOff(ctx)
	return false
}

func (g *Guest) turn(ctx context.Context) error {
	began := time.Now()
	ended, err := g.shake(ctx)
	if err == nil {
		err = g.spendTicket(ctx)
	}
	if ended && err == nil {
		g.lastTurn.Store(began.UnixNano())
	}
	return err
}

func (g *Guest) spendTicket(ctx context.Context) error {
	round := g.state.Round
	// Winners try too, until they are refused: that puts the one-win rule to the test.
	if g.onlooker || g.state.Tickets <= g.reserve || round == nil || round.Mode == protocol.Stage || round.ID == g.sentOut {
		return nil
	}
	n := g.state.Draws + 1
	drawn, err := g.draw(ctx, n)
	if drawn && n%repeatEvery == 1 {
		_, err = g.draw(ctx, n)
	}
	return err
}

// settle hears out the socket, and then gets the guest's state on a new one.
func (g *Guest) settle(ctx context.Context) {
	deadline := time.Now().Add(g.patience)
	persist := func(step func() error) {
		for done := false; !done && ctx.Err() == nil && !g.dismissed && time.Now().Before(deadline); {
			done = g.attempt(ctx, step)
		}
		g.hangUp()
	}
	persist(func() error {
		_, err := g.ask(ctx, protocol.Request{Type: protocol.TypePing}, protocol.TypePong)
		if err == nil {
			_, err = g.awaitEnd()
		}
		return err
	})
	persist(func() error {
		g.lastState = new(g.state)
		return nil
	})
}

var writeBuffers sync.Pool

func (g *Guest) connect(ctx context.Context) error {
	if g.conn != nil {
		return nil
	}
	dialer := websocket.Dialer{HandshakeTimeout: g.patience, ReadBufferSize: 512, WriteBufferPool: &writeBuffers}
	conn, response, err := dialer.DialContext(ctx, g.api.socketURL(), nil)
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	g.conn = conn
	if _, err := g.ask(ctx, protocol.Request{Type: protocol.TypeHello, Token: g.token}, protocol.TypeState); err != nil {
		g.hangUp()
		return err
	}
	g.waiting = g.state.Waiting
	return nil
}

func (g *Guest) hangUp() {
	if g.conn != nil {
		_ = g.conn.Close()
		g.conn, g.waiting = nil, false
	}
}

// shake reports whether a wait began and ended.
func (g *Guest) shake(ctx context.Context) (bool, error) {
	request := protocol.Request{Type: protocol.TypeShake}
	if g.state.Event.RadiusM > 0 {
		request.Lat, request.Lon = new(0.0), new(0.0) // All on one spot, far from any real guest.
	}
	sent := time.Now()
	answer, err := g.ask(ctx, request, protocol.TypeWaiting)
	if err != nil {
		g.unsure++
		return false, err
	}
	if answer.refused != nil {
		batch.Sleep(ctx, time.Second)
		return false, nil
	}
	g.toAck = append(g.toAck, time.Since(sent))
	g.counters.shakes.Add(1)

	// This counts from the close of the guest's own window, so a leftover's
	// extra window is part of it.
	if answer, err = g.awaitEnd(); answer.kind == protocol.TypeMatch {
		closed := time.Unix((g.window+1)*int64(g.state.Event.WindowS), 0)
		g.toMatch = append(g.toMatch, max(0, time.Since(closed)))
	}
	return err == nil, err
}

func (g *Guest) awaitEnd() (end heard, err error) {
	due := time.Now().Add(time.Duration(g.state.Event.MaxWaitS+g.state.Event.WindowS) * time.Second)
	for g.waiting && err == nil {
		end, err = g.read(due.Add(g.patience))
	}
	if isTimeout(err) {
		g.violatef("P1", "a wait did not end within %v of max_wait_s", g.patience)
	}
	return end, err
}

// draw reports whether it got a result.
func (g *Guest) draw(ctx context.Context, n int64) (bool, error) {
	g.counters.drawing.Add(1)
	defer g.counters.drawing.Add(-1)
	_, repeat := g.results[n]
	sent := time.Now()
	g.unanswered = n
	answer, err := g.ask(ctx, protocol.Request{Type: protocol.TypeDraw, N: &n}, protocol.TypeResult)
	if err != nil {
		return false, err
	}
	g.unanswered = 0

	switch refused := answer.refused; {
	case refused == nil && !repeat:
		g.toResult = append(g.toResult, time.Since(sent))
	case refused == nil:
	case repeat:
		g.violatef("P4", "draw %d had a result, and its repeat was refused with %s", n, refused.Code)
	case refused.Code == protocol.BadDrawNumber:
		g.violatef("P4", "draw %d is the next, and was refused with %s", n, refused.Code)
	case refused.Code == protocol.NoTicket:
		g.lackedTicket = true
	case g.state.Round != nil:
		g.sentOut = g.state.Round.ID
	}
	return answer.refused == nil, nil
}

// ask sends a request until it gets the wanted answer or a final refusal.
func (g *Guest) ask(ctx context.Context, request protocol.Request, wanted string) (heard, error) {
	deadline := time.Now().Add(g.patience)
	for {
		if err := errors.Join(g.conn.SetWriteDeadline(deadline), g.conn.WriteJSON(request)); err != nil {
			return heard{}, err
		}
		var answer heard
		for answer.kind != wanted && answer.refused == nil {
			var err error
			if answer, err = g.read(deadline); isTimeout(err) {
				g.violatef("no answer", "%s was not answered within %v", request.Type, g.patience)
			}
			if err != nil {
				return answer, err
			}
		}
		switch {
		case answer.refused == nil:
			return answer, nil
		case answer.refused.Code == protocol.Unauthorized:
			return answer, errDismissed
		case !answer.refused.Retry || answer.refused.RetryAfterMS > 0:
			return answer, nil
		}
		g.counters.retries.Add(1)
		if request.Type == protocol.TypeShake {
			g.unsure++
		}
		if !backOff(ctx) {
			return answer, fmt.Errorf("%s: %w", request.Type, ctx.Err())
		}
	}
}
