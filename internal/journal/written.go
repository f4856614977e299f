package journal

import "github.com/shakehall/shakehall/internal/ledger"

// commitsKept allows for a draw whose caller comes to look a little after its commit.
const commitsKept = 3

// written is the draws of one commit.
type written struct {
	epoch, revision int64
	draws           map[ledger.DrawName]*ledger.Drawn
}

func (j *Journal) keep(committed ledger.Committed) {
	if len(committed.Drawn) == 0 {
		return
	}
	latest := written{committed.Epoch, committed.Revision, make(map[ledger.DrawName]*ledger.Drawn, len(committed.Drawn))}
	for i := range committed.Drawn {
		latest.draws[committed.Drawn[i].Name()] = &committed.Drawn[i]
	}
	earlier := *j.written.Load()
	j.written.Store(new(append([]written{latest}, earlier[:min(len(earlier), commitsKept-1)]...)))
}

// Written returns a function that finds a draw among this node's last commits, to
// save reading it back. It finds none that an action or a rebuild has come after,
// up to the given state of the event.
func (j *Journal) Written(event ledger.Event) func(ledger.DrawName) *ledger.Drawn {
	commits := *j.written.Load()
	return func(name ledger.DrawName) *ledger.Drawn {
		for _, commit := range commits {
			if drawn := commit.draws[name]; drawn != nil && commit.epoch == event.Epoch && commit.revision == event.Revision {
				return drawn
			}
		}
		return nil
	}
}
