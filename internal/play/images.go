package play

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	_ "image/gif" // The raster formats that every browser shows. SVG can hold scripts.
	_ "image/jpeg"
	_ "image/png"
	"slices"

	_ "golang.org/x/image/webp" // As above.

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// Limits on pictures.
const (
	MaxImageBytes = 4 << 20
	maxImageSide  = 8192
	maxImages     = 250
)

// AddImage stores a picture. The same bytes always get the same id.
func (r *Room) AddImage(ctx context.Context, content []byte) (protocol.Image, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return protocol.Image{}, protocol.Errorf(protocol.Invalid, "a picture must be a PNG, JPEG, GIF or WebP file")
	}
	if max(size.Width, size.Height) > maxImageSide {
		return protocol.Image{}, protocol.Errorf(protocol.Invalid, "a picture must be at most %d pixels wide and high", maxImageSide)
	}
	sum := sha256.Sum256(content)
	id := hex.EncodeToString(sum[:])
	return r.presentImage(id), r.book.Write(ctx, func(tx *ledger.Tx) error {
		switch ids, err := tx.ImageIDs(ctx); {
		case err != nil || slices.Contains(ids, id):
			return err
		case len(ids) >= maxImages:
			return conflictf("an event holds at most %d pictures: delete some", maxImages)
		}
		return tx.AddImage(ctx, ledger.Image{ID: id, MediaType: "image/" + format, Content: content})
	})
}

// Image returns a picture.
func (r *Room) Image(ctx context.Context, id string) (ledger.Image, error) {
	picture, err := r.book.Image(ctx, id)
	return picture, orNotFound(err, "picture")
}

// Images lists the event's pictures.
func (r *Room) Images(ctx context.Context) ([]protocol.Image, error) {
	ids, err := r.book.ImageIDs(ctx)
	return mapAll(ids, r.presentImage), err
}

// DeleteImage removes a picture.
func (r *Room) DeleteImage(ctx context.Context, id string) error {
	return r.book.Write(ctx, func(tx *ledger.Tx) error { return tx.DeleteImage(ctx, id) })
}

func (r *Room) presentImage(id string) protocol.Image {
	return protocol.Image{ID: id, URL: "/api/v1/events/" + r.id + "/images/" + id}
}
