package server

import (
	"context"
	"io"
	"path"

	"github.com/shakehall/shakehall/internal/export"
	"github.com/shakehall/shakehall/internal/views"
)

// download serves one of the event's lists as a table.
func download(read func(views.Lists, context.Context, export.Language) (export.Table, error)) func(context.Context, *call) (any, error) {
	return func(ctx context.Context, c *call) (any, error) {
		return c.download(func(language export.Language) (export.Table, error) { return read(c.event.Lists, ctx, language) })
	}
}

// download serves a table in the format that the path ends in.
func (c *call) download(read func(export.Language) (export.Table, error)) (any, error) {
	language, err := export.ParseLanguage(c.r.URL.Query().Get("lang"))
	if err != nil {
		return nil, err
	}
	table, err := read(language)
	mediaType, write := "text/csv; charset=utf-8", export.CSV
	if path.Ext(c.r.URL.Path) == ".xlsx" {
		mediaType, write = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", export.XLSX
	}
	return file{
		mediaType: mediaType, name: c.event.ID + "-" + path.Base(c.r.URL.Path),
		write: c.unlessDeleted(func(w io.Writer) error { return write(w, table) }),
	}, err
}

// unlessDeleted fails a download if the event was deleted meanwhile. Downloads are read page by
// page, and the pages of a deleted event are empty, so the file would look complete.
func (c *call) unlessDeleted(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		if err := write(w); err != nil {
			return err
		}
		_, err := c.event.Lists.Ledger.Event(c.r.Context())
		return err
	}
}
