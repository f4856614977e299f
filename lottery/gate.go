package lottery

import (
	"context"
	"embed"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/shakehall/shakehall/internal/journal"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/lists"
	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/redisstore"
)

//go:embed lua/*.lua
var sources embed.FS

var gateScript = redisstore.NewScript("gate", sources, journal.Lua)

// Attempt is a guest's request to make their N-th draw.
type Attempt struct {
	Guest ledger.Player
	N     int64
}

// Name identifies the draw in the ledger.
func (a *Attempt) Name() ledger.DrawID { return ledger.DrawID{GuestSerial: a.Guest.Serial, N: a.N} }

// Verdict is what the gate says to an attempt: one of the constants, or the
// code of a refusal.
type Verdict string

const (
	// Drawn means that the draw is now in the journal. A verdict never tells the
	// outcome, which may be shown only once it has committed.
	Drawn Verdict = "drawn"
	// Repeat means that it was in the journal or the ledger before.
	Repeat Verdict = "repeat"
	// StaleRound means that another round has opened: roll again for that one.
	StaleRound Verdict = "stale_round"
)

// IsRefusal reports whether the verdict is the code of a refusal.
func (v Verdict) IsRefusal() bool { return v != Drawn && v != Repeat && v != StaleRound }

// Gate rolls the attempts for a round, puts those that may draw into the journal,
// and returns a verdict for each. round is the zero Round if the caller knows of
// no open one.
func Gate(ctx context.Context, loaded redisstore.LoadedKeyspace, round ledger.Round, attempts []*Attempt, now time.Time) ([]Verdict, error) {
	verdicts, _, err := GateWithEntries(ctx, loaded, round, attempts, now)
	return verdicts, err
}

// GateWithEntries is Gate that also returns the entries for Journal.StartSync. They are nil
// if a verdict may rest on something later in the journal than the last of them.
func GateWithEntries(ctx context.Context, loaded redisstore.LoadedKeyspace, round ledger.Round, attempts []*Attempt, now time.Time) (
	[]Verdict, []journal.Entry, error,
) {
	roll := func(string, string, int64) string { return "" }
	//exhaustive:enforce
	switch spec := round.Spec.V; spec.Mode {
	case protocol.Pool, protocol.Stage: // Redis draws a pool's tokens, and refuses draws in a stage round.
	case protocol.Weighted:
		seed, err := hex.DecodeString(round.Seed)
		if err != nil || len(seed) != seedBytes {
			return nil, nil, errors.New("the round has no seed")
		}
		roll = roller(seed, spec.Prizes, spec.Misses)
	}

	verdicts := make([]Verdict, len(attempts))
	batches, firsts := distinctBatches(attempts)
	scopes, scopePositions := gateScopes(round)
	lines := make([]byte, 0, usualLineBytes*min(len(attempts), redisstore.Chunk))
	var entries []journal.Entry
	for _, batch := range batches {
		for chunk := range slices.Chunk(batch, redisstore.Chunk) {
			// Several tokens of a pool may be popped in their order of storage, which must not
			// decide who wins.
			rand.Shuffle(len(chunk), func(i, j int) { chunk[i], chunk[j] = chunk[j], chunk[i] })
			lines = lines[:0]
			for _, i := range chunk {
				lines = appendEntryLine(lines, attempts[i])
			}
			rolls := lists.Map(chunk, func(i int) string { return roll(attempts[i].Guest.ID, attempts[i].Guest.Group, attempts[i].N) })
			args := redisstore.Args{round.ID, now.UnixMilli(), lines}.
				List(scopes).
				List(lists.Map(chunk, func(i int) string { return attempts[i].Guest.ID })).
				List(lists.Map(chunk, func(i int) string { return strconv.FormatInt(attempts[i].N, 10) })).
				Sparse(lists.Map(chunk, func(i int) string { return unlessZero(attempts[i].Guest.TicketsForAllAtJoin) })).
				Sparse(rolls).
				Sparse(lists.Map(rolls, func(prize string) string { return scopePositions[prize] }))
			reply, err := loaded.Run(ctx, redisstore.Call{Script: gateScript, Args: args}).StringSlice()
			if err != nil {
				return nil, nil, err
			}
			if len(reply) == 1 {
				entries = nil
			} else {
				entries = append(entries, journal.Entry{Epoch: loaded.Epoch, ID: reply[1], Previous: reply[2], Kind: entryKind, Body: reply[3]})
			}
			for words, j := redisstore.NewReader(reply[0]), 0; j < len(chunk); j++ {
				verdicts[chunk[j]] = Verdict(words.Text(' '))
			}
		}
	}
	for i := range attempts {
		verdicts[i] = verdicts[firsts[attempts[i].Name()]]
	}
	return verdicts, entries, nil
}

func unlessZero(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

// distinctBatches splits the positions of attempts into batches in which no guest comes
// twice, as gate.lua needs: a guest's k-th attempt goes into the k-th batch. Repeats are
// left out, and firsts has the position of the attempt whose verdict they share.
func distinctBatches(attempts []*Attempt) (batches [][]int, firsts map[ledger.DrawID]int) {
	firsts, next := make(map[ledger.DrawID]int, len(attempts)), make(map[int64]int, len(attempts))
	for i := range attempts {
		name := attempts[i].Name()
		if _, repeat := firsts[name]; repeat {
			continue
		}
		k := next[name.GuestSerial]
		if k == len(batches) {
			batches = append(batches, nil)
		}
		batches[k], firsts[name], next[name.GuestSerial] = append(batches[k], i), i, k+1
	}
	return batches, firsts
}
