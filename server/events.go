package server

import (
	"cmp"
	"context"

	"github.com/shakehall/shakehall/internal/present"
	"github.com/shakehall/shakehall/internal/protocol"
)

func listEvents(ctx context.Context, c *call) (any, error) {
	limit, err := c.limit()
	if err != nil {
		return nil, err
	}
	after := c.r.URL.Query().Get("after")
	if after != "" && !protocol.IsEventID(after) {
		return nil, errBadCursor
	}
	events, next, err := c.node.Catalog.List(ctx, after, limit)
	answer := map[string]any{"events": events, "next": nil}
	if next != "" {
		answer["next"] = next
	}
	return answer, err
}

func createEvent(ctx context.Context, c *call) (any, error) {
	spec := protocol.NewEventSpec("")
	if err := c.decode(&spec); err != nil {
		return nil, err
	}
	instance, err := c.node.CreateEvent(ctx, spec)
	if err != nil {
		return nil, err
	}
	event, err := c.node.Catalog.Get(ctx, instance.ID)
	return created{event}, err
}

func getEvent(ctx context.Context, c *call) (any, error) {
	event, err := c.node.Catalog.Get(ctx, c.event.ID)
	return event, cmp.Or(err, c.checkTokens(event.Tokens))
}

func getPublicEvent(_ context.Context, c *call) (any, error) {
	return present.PublicEvent(c.event.Journal.Event()), nil
}

func getScreen(ctx context.Context, c *call) (any, error) { return c.event.Screen.Get(ctx) }

func getStats(ctx context.Context, c *call) (any, error) {
	periods, err := c.event.Lists.Stats(ctx, cmp.Or(protocol.Interval(c.r.URL.Query().Get("by")), protocol.Day))
	return map[string]any{"periods": periods}, err
}

func updateEvent(ctx context.Context, c *call) (any, error) {
	edit, err := patch(c, protocol.NewEventSpec(c.event.ID))
	if err == nil {
		err = c.event.Lifecycle.Update(ctx, c.ifMatch(), func(old protocol.EventSpec) (protocol.EventSpec, error) {
			spec, err := edit(old)
			return spec, cmp.Or(err, c.checkSettings(old.Settings, spec.Settings))
		})
	}
	if err != nil {
		return nil, err
	}
	return getEvent(ctx, c)
}

func previewSchedule(_ context.Context, c *call) (any, error) {
	var plan protocol.SchedulePlan
	if err := c.decode(&plan); err != nil {
		return nil, err
	}
	return c.event.Lifecycle.Preview(plan)
}

func deleteEvent(ctx context.Context, c *call) (any, error) {
	return nil, c.node.DeleteEvent(ctx, c.event, c.r.URL.Query().Get("confirm"))
}

func resetEvent(ctx context.Context, c *call) (any, error) {
	var request protocol.Confirmation
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	if err := c.event.Lifecycle.Reset(ctx, request.Confirm); err != nil {
		return nil, err
	}
	return getEvent(ctx, c)
}

func newCheck(ctx context.Context, c *call) (any, error) {
	check, err := c.event.Checks.Start(ctx)
	return created{check}, err
}

func getCheck(ctx context.Context, c *call) (any, error) { return c.event.Checks.Get(ctx, c.id) }

func reportCheck(ctx context.Context, c *call) (any, error) {
	var report protocol.PhoneReport
	if err := c.decode(&report); err != nil {
		return nil, err
	}
	return c.event.Checks.Report(ctx, c.id, report)
}
