package baseline

import (
	"maps"
	"net/http"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Push is what the floor and Centrifuge send to every socket. It is as long as a real match.
const Push = `{"type":"match","id":"00000000-0000-0000-0000-000000000000","partner":{"id":"00000000-0000-0000-0000-000000000000",` +
	`"name":"Guest 1234","group":"Team 12"},"color":"#e53935","symbol":"🐼","tickets":1}`

// Floor is the least that a server can do: it echoes each frame, and at the
// close pushes one ready-made frame to every socket, on all cores. It decodes
// nothing after the hello, and has no store.
func Floor() http.Handler {
	h := newHall((*socket).send)
	return routes(h, func() error {
		h.mu.RLock()
		defer h.mu.RUnlock()
		push := []byte(Push)
		return onAllCores(slices.Collect(maps.Values(h.sockets)), func(s *socket) error { return s.send(push) })
	})
}

func onAllCores[T any](items []T, do func(T) error) error {
	var workers errgroup.Group
	for share := range slices.Chunk(items, len(items)/runtime.GOMAXPROCS(0)+1) {
		workers.Go(func() (err error) {
			for i := 0; i < len(share) && err == nil; i++ {
				err = do(share[i])
			}
			return err
		})
	}
	return workers.Wait()
}
