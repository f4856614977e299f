// Package present turns the ledger's rows into the API's JSON types. It reads nothing
// itself.
package present

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/shakehall/shakehall/internal/beacon"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/protocol"
)

// JoinLink is where guests join an event. publicURL is the server's, which the event's
// own setting overrides.
func JoinLink(publicURL string, event ledger.Event) string {
	return cmp.Or(event.Settings.V.PublicURL, publicURL) + "/e/" + event.ID
}

// PublicEvent is what anyone may know of an event.
func PublicEvent(event ledger.Event) protocol.PublicEvent {
	s := event.Settings.V.WithDefaults()
	return protocol.PublicEvent{
		ID: event.ID, Title: s.Title, Status: event.Status, Join: s.Join, WindowS: s.WindowS, MaxWaitS: s.MaxWaitS,
		RadiusM: s.RadiusM, CooldownS: s.CooldownS, MatchTickets: s.MatchTickets, Look: s.Look,
		TicketFor: s.TicketFor, Notice: s.Notice, HidePartnerNames: s.HidePartnerNames, Texts: s.Texts,
	}
}

// Counts are an event's totals.
func Counts(event ledger.Event) protocol.Counts {
	return protocol.Counts{Guests: event.Guests, Matches: event.Matches, Meetings: event.Meetings, Draws: event.Draws, Wins: event.Wins}
}

// Round is a round as the host sees it, without the stock that is left.
func Round(round ledger.Round) protocol.Round {
	spec := round.Spec.V
	spec.OncePer = cmp.Or(spec.OncePer, protocol.PerEvent)
	return protocol.Round{
		ID: round.ID, RoundSpec: spec, Status: round.Status, EntrantCount: round.EntrantCount,
		Commitment: round.Commitment, RoomNumber: round.RoomNumber, BeaconRound: beaconRound(round), LogHash: round.LogHash,
		OpenedAt: round.OpenedAt.Time(), ClosedAt: round.ClosedAt.Time(),
	}
}

func beaconRound(round ledger.Round) *protocol.BeaconRound {
	number, chain := round.BeaconRound, beacon.Quicknet
	if number == 0 {
		return nil
	}
	return &protocol.BeaconRound{
		Number: number, At: chain.Time(number), URL: chain.URL(beacon.PublicRelay, number), Value: beacon.Value(round.BeaconSignature),
	}
}

// PublicRound is a round as guests and screens see it: without the host's notes, the
// prizes' product codes and lists of vouchers, and any odds that the event hides.
func PublicRound(event ledger.Event, round protocol.Round) protocol.Round {
	round.ETag, round.Crowd, round.Prizes = "", nil, slices.Clone(round.Prizes)
	round.OddsHidden = event.Settings.V.HideOdds && round.Status != protocol.Closed
	if round.OddsHidden {
		round.Misses = 0
	}
	for i := range round.Prizes {
		prize := &round.Prizes[i]
		prize.Ref, prize.Vouchers = "", ""
		if round.OddsHidden {
			prize.Weight = nil
		}
	}
	return round
}

// Win is a win as it stands now.
func Win(w ledger.Win) protocol.Win {
	win := protocol.Win{
		ID: w.ID, Round: w.Round, Prize: w.Prize, Ref: w.Ref, Status: w.Status, ClaimCode: w.ClaimCode,
		At: w.At.Time(), RevealAt: w.RevealAt.Time(), Reason: w.Reason,
		Restored: w.Restored, Hidden: w.WaitsForHost(), Banned: w.Banned, Tier: w.Scope.Tier(), OncePer: w.Scope.OncePer(), Payout: w.Payout,
		Guest: protocol.Winner{
			Guest:      protocol.Guest{ID: w.Guest, Name: w.Name, Group: w.Group, Table: w.Table},
			ExternalID: w.ExternalID,
		},
	}
	if w.Status == protocol.Redeemed {
		win.RedeemedAt = w.SettledAt.Time()
	} else {
		win.VoidedAt = w.SettledAt.Time()
	}
	return win
}

// Change is an item of the feed, with its win as it stood then.
func Change(item ledger.FeedItem) protocol.Change {
	return protocol.Change{Cursor: strconv.FormatInt(item.Cursor, 10), Type: item.Reached, Win: Win(item.Win).As(item.Reached)}
}

// GuestRecords returns the function that describes an event's guests as the host sees them.
func GuestRecords(publicURL string, event ledger.Event) func(ledger.Guest) protocol.GuestRecord {
	joinLink, names := JoinLink(publicURL, event), NewNameFilter(event.Settings.V)
	return func(g ledger.Guest) protocol.GuestRecord {
		record := protocol.GuestRecord{
			ID: g.ID, Person: protocol.Person{ExternalID: g.ExternalID, Name: g.Name, Group: g.Group, Table: g.Table},
			Code: g.Code, Joined: g.JoinSerial != 0, JoinedAt: g.JoinedAt.Time(), Claimed: g.Claim != "",
			Banned: g.Banned, Simulated: g.Simulated, Approved: g.Approved, HeldBack: names.HeldBack(g), Erased: g.IsErased(),
		}
		if g.Code != "" {
			// A browser does not send the fragment, so the code stays out of proxies' logs.
			record.Link = joinLink + "#code=" + g.Code
		}
		return record
	}
}

// Result is the answer to a guest's own draw, which was made in round.
func Result(d ledger.DrawResult, guest ledger.Player, round ledger.Round, ticketsForAll int64) protocol.Result {
	result := protocol.Result{
		Type: protocol.TypeResult, N: d.N, Round: d.Round, Outcome: d.Outcome, Prize: d.Prize, Tickets: guest.Tickets(d.Balance, ticketsForAll),
	}
	if d.Win != nil {
		result.ClaimCode, result.Payout = d.Win.ClaimCode, d.Win.Payout
	} else {
		result.Consolation = round.Spec.V.Consolation
	}
	return result
}
