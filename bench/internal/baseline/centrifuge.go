package baseline

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/centrifugal/centrifuge"
)

// Centrifuge is a node with the library's defaults, used in its cheapest way: it
// believes any token, subscribes to no channel, and at the close sends one
// ready-made message straight to each client, with no broker in between.
func Centrifuge() (http.Handler, error) {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return nil, err
	}
	node.OnConnecting(func(_ context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		return centrifuge.ConnectReply{Credentials: &centrifuge.Credentials{UserID: e.Token}}, nil
	})
	return routes(centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{}), func() error {
		clients, push := slices.Collect(maps.Values(node.Hub().Connections())), []byte(Push)
		return onAllCores(clients, func(c *centrifuge.Client) error { return c.Send(push) })
	}), node.Run()
}
