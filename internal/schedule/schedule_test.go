package schedule_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/schedule"
)

func parse(zone string, expressions ...string) (schedule.Schedule, error) {
	settings := protocol.Settings{Timezone: zone}
	for _, expression := range expressions {
		settings.Schedule = append(settings.Schedule, protocol.Rule{Cron: expression})
	}
	return schedule.Parse(settings)
}

func TestFirings(t *testing.T) {
	for name, test := range map[string]struct {
		zone, from string
		rules      []string
		want       []string
	}{
		"in the event's zone": {
			"Asia/Shanghai", "2027-01-01T01:00:00Z",
			[]string{"0 21 * * *", "0 9 * * *"},
			[]string{"2027-01-01T21:00:00+08:00", "2027-01-02T09:00:00+08:00", "2027-01-02T21:00:00+08:00"},
		},
		"with seconds, and two rules at once": {
			"UTC", "2027-01-01T00:00:00Z",
			[]string{"*/20 * * * * *", "20 * * * * *"},
			[]string{"2027-01-01T00:00:20Z", "2027-01-01T00:00:20Z", "2027-01-01T00:00:40Z"},
		},
		"a time that the clocks skip, west": {
			"America/New_York", "2027-03-13T12:00:00Z",
			[]string{"0 3 * * *", "30 2 * * *"},
			[]string{"2027-03-14T03:00:00-04:00", "2027-03-14T03:00:00-04:00", "2027-03-15T02:30:00-04:00"},
		},
		"a time that the clocks skip, east": {
			"Europe/Berlin", "2027-03-27T12:00:00Z",
			[]string{"30 2 * * *"},
			[]string{"2027-03-28T03:00:00+02:00", "2027-03-29T02:30:00+02:00"},
		},
		"a time that the clocks repeat": {
			"America/New_York", "2027-11-06T12:00:00Z",
			[]string{"30 1 * * *"},
			[]string{"2027-11-07T01:30:00-04:00", "2027-11-08T01:30:00-05:00"},
		},
		"a leap day": {"UTC", "2028-03-01T00:00:00Z", []string{"0 0 29 2 *"}, []string{"2032-02-29T00:00:00Z"}},
	} {
		t.Run(name, func(t *testing.T) {
			rules, err := parse(test.zone, test.rules...)
			require.NoError(t, err)
			from, err := time.Parse(time.RFC3339, test.from)
			require.NoError(t, err)

			mark := schedule.MarkAt(from)
			for _, want := range test.want {
				var firing protocol.Firing
				firing, mark = rules.After(mark)
				require.Equal(t, want, firing.At.Format(time.RFC3339))
			}
		})
	}
}

func TestBadExpressionsAreRefusedWithTheReason(t *testing.T) {
	for expression, reason := range map[string]string{
		"0 0 30 2 *": "never fires", "61 * * * *": "above maximum", "* * *": "five cron fields", "": "five cron fields",
		"@every 1s": "five cron fields", "CRON_TZ=UTC": "timezone", "TZ=UTC * * * * *": "timezone", ", * * * *": "never fires",
	} {
		_, err := parse("UTC", "* * * * *", expression)
		require.ErrorContains(t, err, "schedule[1].cron", expression)
		require.ErrorContains(t, err, reason)
	}
}
