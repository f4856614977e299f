package sim

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/protocol"
)

// parallelRequests bounds the connections that joining takes beside the sockets.
const parallelRequests = 64

// API is the host's client for one event.
type API struct {
	bases            []string
	turn             atomic.Uint64
	hostToken, event string
	client           *http.Client
}

// NewAPI makes a client for the nodes at some base URLs, which it uses in turn.
func NewAPI(bases []string, hostToken, event string) *API {
	return &API{
		bases: bases, hostToken: hostToken, event: event,
		client: &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: parallelRequests}},
	}
}

// Close closes the client's idle connections.
func (a *API) Close() { a.client.CloseIdleConnections() }

// Call sends a request to a path below the event, and decodes the answer unless
// into is nil. A refusal is returned as a *protocol.Error.
func (a *API) Call(ctx context.Context, method, path string, body, into any) error {
	return a.send(ctx, method, "/api/v1/events/"+url.PathEscape(a.event)+path, body, into)
}

// Create makes the event, with any further settings.
func (a *API) Create(ctx context.Context, title string, settings map[string]any) error {
	event := map[string]any{"id": a.event, "title": title}
	maps.Copy(event, settings)
	return a.send(ctx, http.MethodPost, "/api/v1/events", event, nil)
}

// Delete removes the event.
func (a *API) Delete(ctx context.Context) error {
	return a.Call(ctx, http.MethodDelete, "?confirm="+url.QueryEscape(a.event), nil, nil)
}

// OpenRound makes a round and opens it.
func (a *API) OpenRound(ctx context.Context, spec protocol.RoundSpec) (round protocol.Round, err error) {
	if err = a.Call(ctx, http.MethodPost, "/rounds", spec, &round); err == nil {
		err = a.Call(ctx, http.MethodPost, "/rounds/"+round.ID+"/open", nil, &round)
	}
	return round, err
}

// List reads all pages of one of the event's lists, whose name is also its path.
func List[T any](ctx context.Context, a *API, name string) ([]T, error) {
	var all []T
	for after := ""; ; {
		var page map[string]json.RawMessage
		var items []T
		err := a.Call(ctx, http.MethodGet, "/"+name+"?after="+url.QueryEscape(after), nil, &page)
		if after = ""; err == nil {
			err = errors.Join(json.Unmarshal(page[name], &items), json.Unmarshal(page["next"], &after))
		}
		if all = append(all, items...); err != nil || after == "" {
			return all, err
		}
	}
}

func (a *API) nextBase() string {
	return strings.TrimRight(a.bases[a.turn.Add(1)%uint64(len(a.bases))], "/")
}

// socketURL is random, or sockets and joins that take turns could end up apart.
func (a *API) socketURL() string {
	return "ws" + strings.TrimPrefix(strings.TrimRight(a.bases[rand.IntN(len(a.bases))], "/"), "http") + "/ws"
}

// send repeats a request a few times if the server asks for that, or if there
// is another node to ask than the one that is down.
func (a *API) send(ctx context.Context, method, path string, body, into any) error {
	for try := 1; ; try++ {
		err := a.sendOnce(ctx, method, path, body, into)
		refusal, refused := errors.AsType[*protocol.Error](err)
		_, unreachable := errors.AsType[*url.Error](err)
		if again := refused && refusal.Retry() || unreachable && len(a.bases) > 1; !again || try == 5 || !backOff(ctx) {
			return err
		}
	}
}

func (a *API) sendOnce(ctx context.Context, method, path string, body, into any) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, a.nextBase()+path, &payload)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+a.hostToken)
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}

	if response.StatusCode >= http.StatusBadRequest {
		var refusal protocol.ErrorBody
		if json.Unmarshal(answer, &refusal) != nil || refusal.Error == nil {
			return fmt.Errorf("%s %s: %s", method, path, response.Status)
		}
		return refusal.Error
	}
	if into == nil {
		return nil
	}
	return json.Unmarshal(answer, into)
}

// backOff sleeps for a random moment, so that a crowd does not retry in step.
func backOff(ctx context.Context) bool {
	return batch.Sleep(ctx, 100*time.Millisecond+rand.N(400*time.Millisecond))
}
