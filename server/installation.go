package server

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/shakehall/shakehall/internal/batch"
	"github.com/shakehall/shakehall/internal/doctor"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
)

func getInstallation(_ context.Context, c *call) (any, error) {
	return protocol.Installation{Database: c.node.Catalog.Ledger.Database()}, nil
}

// examine runs the checks that the node ran at its start.
func examine(ctx context.Context, c *call) (any, error) {
	catalog := c.node.Catalog
	findings := slices.Concat(doctor.Redis(ctx, catalog.Redis), doctor.Database(ctx, catalog.Ledger), doctor.Files(), checkPublicURL(ctx, c.node))
	return map[string]any{"findings": findings}, nil
}

func checkPublicURL(ctx context.Context, n *node.Node) doctor.Findings {
	catalog := n.Catalog
	if catalog.PublicURL == "" {
		return nil
	}
	return doctor.PublicURL(ctx, catalog.PublicURL, doctor.NodesOf(ctx, catalog.Ledger))
}

// CheckPublicURL logs a warning unless Options.PublicURL leads to this installation. Call it
// once the node is being served. It tries for half a minute, which a load balancer may need.
func (s *Server) CheckPublicURL(ctx context.Context) {
	const tries, pause = 10, 3 * time.Second
	for try := 1; ; try++ {
		findings := checkPublicURL(ctx, s.config.Service)
		switch {
		case len(findings) == 0 || findings[0].Verdict == protocol.Passed:
			return
		case try == tries:
			findings.LogWarnings(s.config.Log)
			return
		case !batch.Sleep(ctx, pause):
			return
		}
	}
}

func getBackup(ctx context.Context, c *call) (any, error) {
	return file{mediaType: "application/vnd.sqlite3", name: "shakehall.db", write: func(w io.Writer) error {
		err := c.node.Catalog.Ledger.WriteBackup(ctx, w)
		if errors.Is(err, ledger.ErrNotSQLite) {
			return protocol.Refuse(protocol.Conflict, "not_sqlite", "back up MySQL or PostgreSQL with their own tools")
		}
		return err
	}}, nil
}
