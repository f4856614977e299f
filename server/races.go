package server

import (
	"context"

	"github.com/shakehall/shakehall/internal/export"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/race"
)

func listRaces(ctx context.Context, c *call) (any, error) {
	return list(ctx, c, "races", c.event.Races.List)
}

func getRace(ctx context.Context, c *call) (any, error) { return c.event.Races.Get(ctx, c.id) }

func createRace(ctx context.Context, c *call) (any, error) {
	request := protocol.RaceRequest{RaceSpec: protocol.NewRaceSpec()}
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	id, err := c.event.Races.Add(ctx, request)
	if err != nil {
		return nil, err
	}
	race, err := c.event.Races.Get(ctx, id)
	return created{race}, err
}

func deleteRace(ctx context.Context, c *call) (any, error) {
	return nil, c.event.Races.Delete(ctx, c.id)
}

func startRace(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	if err := c.event.Races.Start(ctx, c.id); err != nil {
		return nil, err
	}
	return getRace(ctx, c)
}

func listRaceResults(ctx context.Context, c *call) (any, error) {
	return list(ctx, c, "results", func(ctx context.Context, page ledger.Page) (present.Page[protocol.RaceResult], error) {
		return c.event.Races.Results(ctx, c.id, page)
	})
}

func downloadRaceResults(ctx context.Context, c *call) (any, error) {
	return c.download(func(language export.Language) (export.Table, error) {
		return c.event.Races.ResultsTable(ctx, language, c.id)
	})
}

// race takes a total, and tells the guest their place now and then.
func (s *session) race(total protocol.RaceTotal, conn *socket) {
	if s.phone == nil {
		s.phone = &race.Phone{}
	}
	if guest, active := s.socket.Player(); active {
		if answer, due := s.event.Races.Count(guest, total, s.phone); due {
			conn.Send(answer)
		}
	}
}
