package server

import (
	"context"
	"io"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/token"
)

func listRounds(ctx context.Context, c *call) (any, error) {
	return list(ctx, c, "rounds", c.event.Rounds.List)
}

func getRound(ctx context.Context, c *call) (any, error) { return c.event.Rounds.Get(ctx, c.id) }

func createRound(ctx context.Context, c *call) (any, error) {
	request := protocol.RoundRequest{RoundSpec: protocol.NewRoundSpec()}
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	round, err := c.event.Rounds.Add(ctx, request)
	return created{round}, err
}

func copyRound(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.RoundRequest{RoundSpec: protocol.NewRoundSpec()})
	if err != nil {
		return nil, err
	}
	round, err := c.event.Rounds.Copy(ctx, c.id, edit)
	return created{round}, err
}

func editRound(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.NewRoundSpec())
	if err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.event.Rounds.Edit(ctx, c.id, c.ifMatch(), edit))
}

func deleteRound(ctx context.Context, c *call) (any, error) {
	return nil, c.event.Rounds.Delete(ctx, c.id)
}

func openRound(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.event.Rounds.Open(ctx, c.id))
}

func closeRound(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.event.Rounds.Close(ctx, c.id))
}

// roundAfter answers a change with the round as it now stands.
func roundAfter(ctx context.Context, c *call, change error) (any, error) {
	if change != nil {
		return nil, change
	}
	return c.event.Rounds.Get(ctx, c.id)
}

func (s *Server) getAudit(ctx context.Context, c *call) (any, error) {
	// The route is public, so a token that does not hold is no error.
	caller, _ := c.node.Identify(ctx, bearerToken(c.r))
	write, err := c.event.Rounds.Audit(ctx, c.id, caller.Role == token.Host || caller.Role == token.Manager && caller.Event == c.event.ID)
	return file{
		mediaType: "application/json", name: c.event.ID + "-audit-" + c.id + ".json",
		write: c.unlessDeleted(func(w io.Writer) error { return s.audits.send(ctx, c, w, write) }),
	}, err
}
