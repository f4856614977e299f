// Package lottery decides draws, guards stock and the one-win rule in Redis,
// and writes and checks audit files.
//
// Verify is for any program. The rest is wired up by cmd/shakehall.
package lottery

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"

	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

const seedBytes = 32

// rules is all that decides a round, apart from its seed.
type rules struct {
	Mode     protocol.Mode    `json:"mode"`
	Prizes   []protocol.Prize `json:"prizes"`
	Misses   int64            `json:"misses"`
	Entrants []entrant        `json:"entrants,omitzero"`
}

type entrant struct {
	ID    string `json:"id"`
	Group string `json:"group"`
}

// Freeze draws a seed for a round and commits to it and to the rules, whose
// text it also returns. entrants matters only to a stage round.
func Freeze(round string, spec protocol.RoundSpec, entrants []ledger.Guest) (opening ledger.Opening, rulesText string, err error) {
	frozen := rules{Mode: spec.Mode, Prizes: slices.Clone(spec.Prizes), Misses: spec.Misses}
	for i := range frozen.Prizes {
		frozen.Prizes[i].Ref, frozen.Prizes[i].Image = "", "" // They decide nothing, and the file is public.
	}
	if spec.Mode == protocol.Stage {
		frozen.Entrants = make([]entrant, len(entrants))
		for i, guest := range entrants {
			frozen.Entrants[i] = entrant{guest.ID, guest.Group}
		}
	}
	text, err := json.Marshal(frozen)
	seed := make([]byte, seedBytes)
	rand.Read(seed)
	return ledger.Opening{
		Round: round, Spec: spec, Seed: hex.EncodeToString(seed),
		Commitment: commitment(seed, string(text)), EntrantCount: len(frozen.Entrants),
	}, string(text), err
}

func commitment(seed []byte, rulesText string) string {
	sum := sha256.Sum256(append(slices.Clone(seed), rulesText...))
	return hex.EncodeToString(sum[:])
}

// oracle returns HMAC-SHA256 under a seed. Its result is valid until the next call.
func oracle(seed []byte) func(message string) []byte {
	mac, sum := hmac.New(sha256.New, seed), make([]byte, 0, sha256.Size)
	return func(message string) []byte {
		mac.Reset()
		mac.Write([]byte(message))
		return mac.Sum(sum)
	}
}

// roller returns the roll of a weighted round: the prize that a draw lands on,
// or "" if it lands on a miss or on a prize that is barred to the group. The
// weights and misses must not all be zero.
func roller(seed []byte, prizes []protocol.Prize, misses int64) func(guest, group string, n int64) string {
	total, hash := big.NewInt(misses), oracle(seed)
	for _, prize := range prizes {
		total.Add(total, big.NewInt(prize.Odds()))
	}
	var number big.Int
	return func(guest, group string, n int64) string {
		roll := number.Mod(number.SetBytes(hash("roll:"+guest+":"+strconv.FormatInt(n, 10))), total).Int64()
		for _, prize := range prizes {
			if roll -= prize.Odds(); roll >= 0 {
				continue
			}
			if prize.Bars(group) {
				break
			}
			return prize.Name
		}
		return ""
	}
}

// rank puts the entrants of a stage round in the order in which they win.
func rank(seed []byte, roomNumber string, entrants []entrant) []entrant {
	type ranked struct {
		entrant
		score [sha256.Size]byte
	}
	hash, scores := oracle(seed), make([]ranked, len(entrants))
	for i, e := range entrants {
		scores[i] = ranked{e, [sha256.Size]byte(hash("rank:" + roomNumber + ":" + e.ID))}
	}
	slices.SortFunc(scores, func(a, b ranked) int { return bytes.Compare(a.score[:], b.score[:]) })
	ranking := make([]entrant, len(scores))
	for i, s := range scores {
		ranking[i] = s.entrant
	}
	return ranking
}
