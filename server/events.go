package server

import (
	"cmp"
	"context"

	"github.com/shakehall/shakehall/internal/protocol"
)

func (s *Server) listEvents(ctx context.Context, c *call) (any, error) {
	limit, err := c.limit()
	if err != nil {
		return nil, err
	}
	after := c.r.URL.Query().Get("after")
	if after != "" && !protocol.IsEventID(after) {
		return nil, errBadCursor
	}
	events, next, err := s.config.Service.Events(ctx, after, limit)
	answer := map[string]any{"events": events, "next": nil}
	if next != "" {
		answer["next"] = next
	}
	return answer, err
}

func (s *Server) createEvent(ctx context.Context, c *call) (any, error) {
	spec := protocol.NewEventSpec("")
	if err := c.decode(&spec); err != nil {
		return nil, err
	}
	room, err := s.config.Service.CreateEvent(ctx, spec)
	if err != nil {
		return nil, err
	}
	event, err := room.Event(ctx)
	return created{event}, err
}

func getEvent(ctx context.Context, c *call) (any, error) { return c.room.Event(ctx) }

func getPublicEvent(_ context.Context, c *call) (any, error) { return c.room.Public(), nil }

func getScreen(ctx context.Context, c *call) (any, error) { return c.room.Screen(ctx) }

func updateEvent(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.NewEventSpec(c.room.ID()))
	if err == nil {
		err = c.room.Update(ctx, edit)
	}
	if err != nil {
		return nil, err
	}
	return c.room.Event(ctx)
}

func (s *Server) deleteEvent(ctx context.Context, c *call) (any, error) {
	return nil, s.config.Service.DeleteEvent(ctx, c.room, c.r.URL.Query().Get("confirm"))
}

func resetEvent(ctx context.Context, c *call) (any, error) {
	var request protocol.Confirmation
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	if err := c.room.Reset(ctx, request.Confirm); err != nil {
		return nil, err
	}
	return c.room.Event(ctx)
}

func (s *Server) rehearse(ctx context.Context, c *call) (any, error) {
	request := protocol.Rehearsal{Guests: 200, DurationS: 20}
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	// The answer comes at the end, and proxies give up after a minute.
	if err := cmp.Or(protocol.InRange("guests", request.Guests, 2, 2000), protocol.InRange("duration_s", request.DurationS, 1, 30)); err != nil {
		return nil, err
	}
	if !s.rehearsing.TryLock() {
		return nil, protocol.Errorf(protocol.Conflict, "a rehearsal is under way")
	}
	defer s.rehearsing.Unlock()
	if err := c.room.CheckRehearsal(ctx); err != nil {
		return nil, err
	}
	return s.config.Rehearse(ctx, c.room.ID(), request)
}

func newCheck(ctx context.Context, c *call) (any, error) {
	check, err := c.room.NewCheck(ctx)
	return created{check}, err
}

func getCheck(ctx context.Context, c *call) (any, error) { return c.room.Check(ctx, c.id) }

func reportCheck(ctx context.Context, c *call) (any, error) {
	var report protocol.PhoneReport
	if err := c.decode(&report); err != nil {
		return nil, err
	}
	return c.room.ReportCheck(ctx, c.id, report)
}
