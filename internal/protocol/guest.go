package protocol

import (
	"cmp"
	"time"
)

// Guest is what other guests may know of a guest.
type Guest struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Group string `json:"group"`
	Table string `json:"table,omitempty"`
}

// JoinRequest asks for a guest's token. Which fields count depends on the
// event's join mode and on who asks.
type JoinRequest struct {
	Name       string `json:"name,omitempty"`
	Group      string `json:"group,omitempty"`
	Table      string `json:"table,omitempty"`
	Code       string `json:"code,omitempty"`
	ExternalID string `json:"external_id,omitempty"`
	// Key lets a claim be repeated if its answer was lost.
	Key string `json:"key,omitempty"`
	// Simulated guests are removed by a reset. Only the host may make them.
	Simulated bool `json:"simulated,omitempty"`
}

// Admission answers a JoinRequest.
type Admission struct {
	Guest Guest  `json:"guest"`
	Token string `json:"token"`
}

// Person is a row of a roster.
type Person struct {
	ExternalID string `json:"external_id"`
	Name       string `json:"name"`
	Group      string `json:"group"`
	Table      string `json:"table"`
}

// Clean trims the person's text and reports its first invalid field.
func (p *Person) Clean() error {
	return cmp.Or(
		OptionalText("external_id", &p.ExternalID, MaxID),
		RequiredText("name", &p.Name, MaxName),
		OptionalText("group", &p.Group, MaxName),
		OptionalText("table", &p.Table, MaxName),
	)
}

// GuestRecord is the host's view of a guest.
type GuestRecord struct {
	ID string `json:"id"`
	Person
	Code      string `json:"code,omitempty"`
	Link      string `json:"link,omitempty"`
	Joined    bool   `json:"joined"`
	Claimed   bool   `json:"claimed"`
	Banned    bool   `json:"banned"`
	Simulated bool   `json:"simulated"`
}

// GuestEdit changes the fields that it names.
type GuestEdit struct {
	Name   *string `json:"name"`
	Group  *string `json:"group"`
	Table  *string `json:"table"`
	Banned *bool   `json:"banned"`
}

// Import describes a roster that was imported or previewed.
type Import struct {
	People []Person `json:"people"`
	// Columns maps each field of Person that was found to its header.
	Columns map[string]string `json:"columns"`
	Ignored []string          `json:"ignored_columns"`
	Added   int               `json:"added"`
	Updated int               `json:"updated"`
}

// Throttled says how often a guest was recently refused as too fast.
type Throttled struct {
	Guest    GuestRecord `json:"guest"`
	Refusals int64       `json:"refusals"`
}

// Badge is what both phones of a match hold up.
type Badge struct {
	Color  string `json:"color"`
	Symbol string `json:"symbol"`
}

// Meeting is a match as one of its two guests sees it.
type Meeting struct {
	ID      string `json:"id"`
	Partner Guest  `json:"partner"`
	Badge
	Question  string `json:"question,omitempty"`
	DistanceM int    `json:"distance_m,omitempty"`
}

// Pair is a match as the host or a screen sees it.
type Pair[G Guest | Winner] struct {
	ID     string `json:"id"`
	Guests [2]G   `json:"guests"`
	Badge
	At time.Time `json:"at"`
}
