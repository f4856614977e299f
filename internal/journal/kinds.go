package journal

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/shakehall/shakehall/internal/ledger"
)

// Lua holds the module "journal", with which other packages' scripts append entries.
// Pass it to redisstore.NewScript.
//
//go:embed lua/*.lua
var Lua embed.FS

// Kind is a kind of entry. The package whose scripts append such entries owns their
// format, and passes its Kind to the journal in Config.Kinds.
//
// An entry can wait in Redis across an upgrade, so Decode must go on reading every
// format that a release has written.
type Kind struct {
	// Name is what a script passes to journal.append.
	Name string
	// Decode reads neighbouring entries of this kind as one change, which lets the
	// ledger write them with a few large statements.
	Decode func(bodies []string) (ledger.Change, error)
	// Load, if it is set, restores the package's part of Redis in a rebuild.
	Load Loader
}

// actionKind is the journal's own. Its entries are a ledger.Action as JSON.
var actionKind = Kind{Name: "action", Decode: func(bodies []string) (ledger.Change, error) {
	actions := make(ledger.ActionBatch, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal([]byte(body), &actions[i]); err != nil {
			return nil, err
		}
	}
	return actions, nil
}}

// Entry is an entry of the journal. Previous is the id of the one before it.
type Entry struct {
	Epoch                    int64
	ID, Previous, Kind, Body string
}

// decode makes one change of each run of entries that have the same kind.
func decode(kinds []Kind, entries []Entry) (changes []ledger.Change, err error) {
	for len(entries) > 0 {
		first := entries[0]
		var bodies []string
		for ; len(entries) > 0 && entries[0].Kind == first.Kind; entries = entries[1:] {
			bodies = append(bodies, entries[0].Body)
		}
		known := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == first.Kind })
		if known < 0 {
			return nil, fmt.Errorf("entry %s has the unknown kind %q", first.ID, first.Kind)
		}
		change, err := kinds[known].Decode(bodies)
		if err != nil {
			return nil, fmt.Errorf("%s from entry %s on: %w", first.Kind, first.ID, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}
