// Package schedule works out when an event's cron rules fire.
//
// Firings have marks, which rise in the order in which they take effect. An
// event stores the mark of its last one, so whichever node looks next, however
// late, finds exactly the firings that are still due.
package schedule

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/shakehall/shakehall/internal/protocol"
)

// A mark is a Unix second times marksPerSecond, plus the index of the rule.
const marksPerSecond = 1000

var parser = cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow)

// Schedule is an event's rules, parsed.
type Schedule struct {
	rules []protocol.Rule
	specs []cron.Schedule
	zone  *time.Location
}

// Parse reads the rules in the settings.
func Parse(settings protocol.Settings) (Schedule, error) {
	zone, err := settings.Location()
	if err != nil {
		return Schedule{}, err
	}
	s := Schedule{rules: settings.Schedule, zone: zone}
	for i, rule := range s.rules {
		// The parser would accept a zone here, or panic on it.
		if strings.Contains(rule.Cron, "=") {
			return Schedule{}, protocol.Invalidf(field(i), "must not name a zone: set the event's timezone")
		}
		spec, err := parser.Parse(rule.Cron)
		if err != nil {
			return Schedule{}, protocol.Invalidf(field(i), "must be five cron fields, or six with seconds first: %v", err)
		}
		// Any year will do that has a 29 February within the parser's horizon.
		if spec.Next(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
			return Schedule{}, protocol.Invalidf(field(i), "never fires: no date matches %q", rule.Cron)
		}
		s.specs = append(s.specs, spec)
	}
	return s, nil
}

func field(rule int) string { return fmt.Sprintf("schedule[%d].cron", rule) }

// MarkAt is a mark that follows every firing up to and including a time.
func MarkAt(t time.Time) int64 { return (t.Unix()+1)*marksPerSecond - 1 }

// After returns the first firing that follows a mark, and its own mark. That is
// 0 if there are no rules.
func (s Schedule) After(mark int64) (first protocol.Firing, firstMark int64) {
	for i := range s.rules {
		if firing, m := s.next(i, mark); firstMark == 0 || m < firstMark {
			first, firstMark = firing, m
		}
	}
	return first, firstMark
}

// Upcoming returns the next firing of each rule.
func (s Schedule) Upcoming(now time.Time) []protocol.Firing {
	firings := make([]protocol.Firing, len(s.rules))
	for i := range s.rules {
		firings[i], _ = s.next(i, MarkAt(now))
	}
	return firings
}

// next reads the rule on the zone's wall clock. Left to itself, cron would skip
// a time that daylight saving skips, and fire twice at one that it repeats.
func (s Schedule) next(rule int, after int64) (protocol.Firing, int64) {
	wall := wallClock(time.Unix(after/marksPerSecond-1, 0).In(s.zone))
	for {
		if wall = s.specs[rule].Next(wall); wall.IsZero() {
			return protocol.Firing{Rule: s.rules[rule]}, math.MaxInt64
		}
		at := s.instant(wall)
		if mark := at.Unix()*marksPerSecond + int64(rule); mark > after {
			return protocol.Firing{Rule: s.rules[rule], At: at}, mark
		}
	}
}

// instant returns when the zone's clocks show a time, or jump over it.
func (s Schedule) instant(wall time.Time) time.Time {
	at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, s.zone)
	start, end := at.ZoneBounds()
	switch shown := wallClock(at); {
	case shown.After(wall):
		return start
	case shown.Before(wall):
		return end
	}
	return at
}

// wallClock is the time that t's clocks show, as if it were UTC.
func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}
