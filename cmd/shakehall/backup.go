package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/shakehall/shakehall/internal/ledger"
)

type backupCommand struct {
	dataFlag
	To string `arg:"" help:"A folder for the copy, which serve can use as its --data."`
}

func (c *backupCommand) Run(ctx context.Context, term terminal) error {
	if _, err := os.Stat(c.databaseFile()); err != nil {
		return fmt.Errorf("there is no SQLite data in %s: give the server's --data, or back up MySQL or PostgreSQL with their own tools (%w)", c.Data, err)
	}
	to := dataFlag{c.To}
	if err := os.MkdirAll(to.Data, 0o700); err != nil {
		return err
	}
	switch err := ledger.Backup(ctx, c.databaseFile(), to.databaseFile()); {
	case errors.Is(err, os.ErrExist):
		return fmt.Errorf("%s exists, and is never overwritten: choose a new folder", to.databaseFile())
	case err != nil:
		return err
	}

	token, err := c.readHostToken()
	if err == nil {
		err = os.WriteFile(to.hostTokenFile(), []byte(token+"\n"), 0o600)
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	_, err = fmt.Fprintf(term.out, "Backed up to %s. To restore, serve with that folder as --data.\n", to.Data)
	return err
}
