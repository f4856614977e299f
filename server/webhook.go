package server

import "context"

func getWebhook(ctx context.Context, c *call) (any, error) { return c.event.Webhook.Status(ctx) }

func testWebhook(ctx context.Context, c *call) (any, error) { return c.event.Webhook.SendTest(ctx) }

func rotateWebhookSecret(ctx context.Context, c *call) (any, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return nil, err
	}
	if err := c.event.Auth.RotateWebhookSecret(ctx); err != nil {
		return nil, err
	}
	return getEvent(ctx, c)
}
