package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/redisstore"
)

var readScript = redisstore.NewUnmarkedScript("read", Lua)

var errForeign = errors.New("this Redis held another database's event with the same id")

// read returns the changes that continue the chain from a position, the id of
// the last of them, and the id of the journal's newest entry.
func (j *Journal) read(ctx context.Context, from ledger.Position, mode drainMode) (changes []ledger.Change, cursor, head string, err error) {
	reply, err := j.config.Redis.At(from.Epoch).Run(ctx, redisstore.Call{
		Script: readScript, Args: redisstore.Args{from.Cursor, mode.entriesPerCommit, bytesPerCommit},
	}).StringSlice()
	switch {
	case errors.Is(err, redisstore.ErrDamaged):
		return nil, "", "", fmt.Errorf("%w: %w", errBroken, err)
	case err != nil:
		return nil, "", "", fmt.Errorf("read the journal: %w", err)
	case reply[0] == "foreign":
		return nil, "", "", fmt.Errorf("%w: %w", errBroken, errForeign)
	case reply[0] != "marked" && mode.needsMarker:
		return nil, "", "", fmt.Errorf("%w: %w", errBroken, redisstore.ErrNoMarker)
	}

	head, cursor = reply[1], from.Cursor
	var entries []Entry
	for fields := range slices.Chunk(reply[2:], 4) {
		id, previous := fields[0], fields[1]
		if previous != cursor {
			return nil, "", "", fmt.Errorf("%w: entry %s follows %s, and the ledger stands at %s", errBroken, id, previous, cursor)
		}
		entries, cursor = append(entries, Entry{from.Epoch, id, previous, fields[2], fields[3]}), id
	}
	if len(entries) == 0 && head != cursor {
		return nil, "", "", fmt.Errorf("%w: it ends at %q, and the ledger stands at %s", errBroken, head, cursor)
	}
	if changes, err = decode(j.config.Kinds, entries); err != nil {
		return nil, "", "", fmt.Errorf("%w: %w", errBroken, err)
	}
	return changes, cursor, head, nil
}
