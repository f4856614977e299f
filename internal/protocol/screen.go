package protocol

import "time"

// Screen is all that a big screen shows. Its size does not depend on the crowd,
// and it holds no claim code and no external id.
type Screen struct {
	Event     PublicEvent   `json:"event"`
	JoinLink  string        `json:"join_link"`
	Counts    Counts        `json:"counts"`
	Online    int64         `json:"online"`
	Waiting   int64         `json:"waiting"`
	Round     *Round        `json:"round"`
	LastRound *Round        `json:"last_round"`
	Matches   []Pair[Guest] `json:"matches"`
	Wins      []ShownWin    `json:"wins"`
}

// ShownWin is a win as the room sees it.
type ShownWin struct {
	ID    string    `json:"id"`
	Round string    `json:"round"`
	Guest Guest     `json:"guest"`
	Prize string    `json:"prize"`
	At    time.Time `json:"at"`
}
