package server

import (
	"context"
	"io"

	"github.com/shakehall/shakehall/internal/export"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
)

// The handlers here are a guest's own.

type typedCode struct {
	Code string `json:"code"`
}

func getState(ctx context.Context, c *call) (any, error) {
	return c.event.States.Get(ctx, c.caller.Guest.ID)
}

func eraseMe(ctx context.Context, c *call) (any, error) {
	err := c.event.Eraser.Erase(ctx, c.caller.Guest.ID, false)
	if err == nil {
		c.setTokenCookie("")
	}
	return nil, err
}

func draw(ctx context.Context, c *call) (any, error) {
	var request protocol.Request
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	if request.N == nil {
		return nil, protocol.Errorf(protocol.BadMessage, "a draw needs its number n")
	}
	return c.event.Drawer.Draw(ctx, c.caller.Guest.Player(), *request.N)
}

func listPlayed(ctx context.Context, c *call) (any, error) {
	rounds, err := c.event.Rounds.PlayedBy(ctx, c.caller.Guest.ID)
	return map[string]any{"rounds": rounds}, err
}

func listMet(ctx context.Context, c *call) (any, error) {
	return list(ctx, c, "matches", func(ctx context.Context, page ledger.Page) (present.Page[protocol.Meeting], error) {
		return c.event.Meetings.List(ctx, c.caller.Guest.ID, page)
	})
}

func confirmMatch(ctx context.Context, c *call) (any, error) {
	var request typedCode
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	return c.event.Meetings.Confirm(ctx, c.caller.Guest.ID, c.id, request.Code)
}

func shareContact(ctx context.Context, c *call) (any, error) {
	return c.event.Meetings.Share(ctx, c.caller.Guest.ID, c.id)
}

func getContact(ctx context.Context, c *call) (any, error) {
	return c.event.Meetings.Contact(ctx, c.caller.Guest.ID)
}

func putContact(ctx context.Context, c *call) (any, error) {
	var card protocol.Contact
	if err := c.decode(&card); err != nil {
		return nil, err
	}
	return c.event.Meetings.SaveContact(ctx, c.caller.Guest, card)
}

func downloadContacts(ctx context.Context, c *call) (any, error) {
	meetings, err := c.event.Meetings.Swapped(ctx, c.caller.Guest.ID, c.r.URL.Query().Get("match"))
	return file{
		mediaType: "text/vcard; charset=utf-8", name: c.event.ID + "-contacts.vcf",
		write: func(w io.Writer) error { return export.VCards(w, meetings) },
	}, err
}
