package server

import (
	"context"

	"github.com/shakehall/shakehall/internal/auth"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/token"
)

// This file has what the table of routes cannot say about who may do what.

// checkSettings keeps a manager from the settings that reach beyond their event.
func (c *call) checkSettings(old, changed protocol.Settings) error {
	var field string
	switch {
	case c.caller.Role == token.Host:
		return nil
	case changed.PublicURL != old.PublicURL: // The whole server takes sockets from that origin.
		field = "public_url"
	case changed.Webhook.URL != old.Webhook.URL && c.event.Webhook.AllowsPrivate(): // They could probe the server's network.
		field = "webhook.url"
	default:
		return nil
	}
	refused := protocol.Refuse(protocol.Forbidden, "host_only", "only the host can change this setting")
	refused.Field = field
	return refused
}

// checkTokens refuses a manager whose token was rotated while their request was under way.
// The answer would hand them the new one.
func (c *call) checkTokens(tokens protocol.Tokens) error {
	if c.caller.Role == token.Manager && tokens.Manager != bearerToken(c.r) {
		return auth.ErrRotated
	}
	return nil
}

func rotateToken(ctx context.Context, c *call) (any, error) {
	role := token.Role(c.id)
	// Whoever had taken a manager's token could otherwise lock the manager out.
	if role == token.Manager && c.caller.Role != token.Host {
		return nil, protocol.Errorf(protocol.Forbidden, "only the host can rotate the manager's token")
	}
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	if err := c.event.Auth.Rotate(ctx, role); err != nil {
		return nil, err
	}
	return getEvent(ctx, c)
}

// visibleRecord keeps a personal code from an app. It would outlast the app's token.
func (c *call) visibleRecord(record protocol.GuestRecord) protocol.GuestRecord {
	if !c.caller.Role.RunsEvent() {
		record.Code, record.Link = "", ""
	}
	return record
}
