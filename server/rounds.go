package server

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/shakehall/shakehall/internal/protocol"
)

func listRounds(ctx context.Context, c *call) (any, error) {
	return list(ctx, c, "rounds", c.room.Rounds)
}

func getRound(ctx context.Context, c *call) (any, error) { return c.room.Round(ctx, c.id) }

func createRound(ctx context.Context, c *call) (any, error) {
	spec := protocol.NewRoundSpec()
	if err := c.decode(&spec); err != nil {
		return nil, err
	}
	round, err := c.room.AddRound(ctx, spec)
	return created{round}, err
}

func copyRound(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.NewRoundSpec())
	if err != nil {
		return nil, err
	}
	round, err := c.room.CopyRound(ctx, c.id, edit)
	return created{round}, err
}

func editRound(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.NewRoundSpec())
	if err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.room.EditRound(ctx, c.id, edit))
}

func deleteRound(ctx context.Context, c *call) (any, error) {
	return nil, c.room.DeleteRound(ctx, c.id)
}

func openRound(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.room.OpenRound(ctx, c.id))
}

func closeRound(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	return roundAfter(ctx, c, c.room.CloseRound(ctx, c.id))
}

// roundAfter answers a change with the round as it now stands.
func roundAfter(ctx context.Context, c *call, change error) (any, error) {
	if change != nil {
		return nil, change
	}
	return c.room.Round(ctx, c.id)
}

func drawOnStage(ctx context.Context, c *call) (any, error) {
	request := protocol.StageDraw{Count: 1}
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	wins, err := c.room.DrawOnStage(ctx, c.id, request)
	return map[string]any{"wins": wins}, err
}

func (s *Server) getAudit(ctx context.Context, c *call) (any, error) {
	write, err := c.room.Audit(ctx, c.id)
	return file{
		mediaType: "application/json", name: c.room.ID() + "-audit-" + c.id + ".json",
		write: func(w io.Writer) error {
			if err := s.openAudits.take(ctx); err != nil {
				return err
			}
			defer s.openAudits.yield()
			// A client that stops reading must not keep its place for the route's ten minutes.
			control := http.NewResponseController(c.w)
			return s.auditWork.stream(ctx, writerFunc(func(p []byte) (int, error) {
				_ = control.SetWriteDeadline(time.Now().Add(time.Minute))
				return w.Write(p)
			}), write)
		},
	}, err
}
