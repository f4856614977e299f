package server

import (
	"context"

	"github.com/skip2/go-qrcode"

	"github.com/shakehall/shakehall/internal/play"
	"github.com/shakehall/shakehall/internal/protocol"
)

func addImage(ctx context.Context, c *call) (any, error) {
	content, err := c.body(play.MaxImageBytes)
	if err != nil {
		return nil, err
	}
	image, err := c.room.AddImage(ctx, content)
	return created{image}, err
}

func getImage(ctx context.Context, c *call) (any, error) {
	image, err := c.room.Image(ctx, c.id)
	answer := bytesFile(image.MediaType, image.Content)
	answer.immutable = true
	return answer, err
}

func listImages(ctx context.Context, c *call) (any, error) {
	images, err := c.room.Images(ctx)
	return map[string]any{"images": images}, err
}

func deleteImage(ctx context.Context, c *call) (any, error) {
	return nil, c.room.DeleteImage(ctx, c.id)
}

// drawQR takes its text in a body, because codes must stay out of access logs.
func drawQR(_ context.Context, c *call) (any, error) {
	const maxBytes, pixelsPerModule = 400, 8
	var request struct {
		Text string `json:"text"`
	}
	if err := c.decode(&request); err != nil {
		return nil, err
	}
	if request.Text == "" || len(request.Text) > maxBytes {
		return nil, protocol.Invalidf("text", "must be 1 to %d bytes", maxBytes)
	}
	png, err := qrcode.Encode(request.Text, qrcode.Medium, -pixelsPerModule)
	return bytesFile("image/png", png), err
}
