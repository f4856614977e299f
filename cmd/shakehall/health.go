package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"
)

// healthCommand is for containers, which have no other program to ask with.
type healthCommand struct{ listenFlags }

func (c *healthCommand) Run(ctx context.Context) error {
	host, port, err := net.SplitHostPort(c.address())
	if err != nil {
		return err
	}
	probe := url.URL{Scheme: "http", Host: net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), Path: "/healthz"}
	if c.secure() {
		probe.Scheme = "https"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, probe.String(), nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{ServerName: c.Domain, InsecureSkipVerify: true}, //nolint:gosec // It asks this machine, and sends nothing.
	}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return nil
}
