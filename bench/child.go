package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/shakehall/shakehall/bench/internal/baseline"
	"github.com/shakehall/shakehall/bench/internal/crowd"
)

// childCommand is a process that the benchmark starts, and later kills.
type childCommand struct {
	Role  string `arg:"" enum:"crowd,floor,centrifuge,recipe,pipelined"`
	Redis string `arg:"" optional:""`
}

func (c *childCommand) Run(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	// Connections wait in the backlog until the role is ready for them.
	fmt.Println("listening on", listener.Addr())

	var handler http.Handler
	switch c.Role {
	case "crowd":
		return crowd.Serve(listener)
	case "floor":
		handler = baseline.Floor()
	case "centrifuge":
		handler, err = baseline.Centrifuge()
	default:
		handler, err = baseline.Matching{Redis: baseline.NewRedis(c.Redis), Pipelined: c.Role == "pipelined"}.Server(ctx)
	}
	if err != nil {
		return err
	}
	return (&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}
