package lottery

import (
	"context"
	_ "embed"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/shakehall/shakehall/internal/hot"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

//go:embed lua/gate.lua
var gateSource string

var gateScript = hot.NewScript("gate", gateSource)

// Attempt is a guest's wish to make their N-th draw.
type Attempt struct {
	Guest ledger.Guest
	N     int64
}

// Name is the draw's name in the ledger.
func (a Attempt) Name() ledger.DrawName { return ledger.DrawName{Guest: a.Guest.ID, N: a.N} }

// Verdict is what the gate says to an attempt: one of the two constants, or the
// code of a refusal.
type Verdict string

const (
	// Drawn means that the draw is in the journal or the ledger. The gate never
	// tells the outcome, which may be shown only once it has committed.
	Drawn Verdict = "drawn"
	// StaleRound means that another round has opened: roll again for that one.
	StaleRound Verdict = "stale_round"
)

// Gate rolls the attempts for a round, and puts those that may draw into the
// journal. round is the zero Round if the caller knows of no open one.
func Gate(ctx context.Context, live hot.Live, round ledger.Round, attempts []Attempt, now time.Time) (map[ledger.DrawName]Verdict, error) {
	roll := func(string, string, int64) string { return "" }
	if spec := round.Spec.V; spec.Mode == protocol.Weighted {
		seed, err := hex.DecodeString(round.Seed)
		if err != nil || len(seed) != seedBytes {
			return nil, errors.New("the round has no seed")
		}
		roll = roller(seed, spec.Prizes, spec.Misses)
	}

	verdicts := make(map[ledger.DrawName]Verdict, len(attempts))
	for _, wave := range waves(attempts) {
		for chunk := range slices.Chunk(wave, hot.Chunk) {
			rand.Shuffle(len(chunk), func(i, j int) { chunk[i], chunk[j] = chunk[j], chunk[i] })
			args := hot.Args{round.ID, now.UnixMilli()}.
				List(hot.Column(chunk, func(a Attempt) string { return a.Guest.ID })).
				List(hot.Column(chunk, func(a Attempt) string { return strconv.FormatInt(a.N, 10) })).
				List(hot.Column(chunk, func(a Attempt) string { return a.Guest.Group })).
				List(hot.Column(chunk, func(a Attempt) string { return strconv.FormatInt(a.Guest.GiftsBefore, 10) })).
				List(hot.Column(chunk, func(a Attempt) string { return roll(a.Guest.ID, a.Guest.Group, a.N) }))
			reply, err := live.Run(ctx, hot.Call{Script: gateScript, Args: args}).StringSlice()
			if err != nil {
				return nil, err
			}
			for i, attempt := range chunk {
				verdicts[attempt.Name()] = Verdict(reply[i])
			}
		}
	}
	return verdicts, nil
}

// waves drops repeats, and puts each guest's k-th attempt into the k-th wave.
func waves(attempts []Attempt) [][]Attempt {
	var waves [][]Attempt
	seen, next := map[ledger.DrawName]bool{}, map[string]int{}
	for _, attempt := range attempts {
		if seen[attempt.Name()] {
			continue
		}
		k := next[attempt.Guest.ID]
		if k == len(waves) {
			waves = append(waves, nil)
		}
		waves[k] = append(waves[k], attempt)
		seen[attempt.Name()], next[attempt.Guest.ID] = true, k+1
	}
	return waves
}
