package matcher

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/redisstore"
)

func TestACrashAfterTakingDropsNobodyAndAThawedPassAddsNothing(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		frozen, waiters := p.at(3).takeOnly(p.newNode())
		require.Empty(t, p.at(6).pass(), "the lease holds over one edge")
		require.Equal(t, told{0: 1, 1: 0}, p.at(9).pass())

		// Both are held again, for new waits, when the old pass wakes up.
		p.shake(0, 1)
		p.at(12).takeOnly(p.node)
		require.ErrorContains(t, frozen.finish(t.Context(), waiters), "OVERTAKEN")
		require.Empty(t, p.endings())
	})
}

func TestARepeatedCommitMatchesOnce(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, waiters := p.at(3).takeOnly(p.node)
		for range 2 {
			unpaired, err := pass.commit(t.Context(), []couple{{waiters[0], waiters[1]}}, 0)
			require.NoError(t, err)
			require.Empty(t, unpaired)
			pass.step--
			p.shake(0, 1)
		}
		require.Len(t, p.endings(), 2)
		p.Loaded()
		require.EqualValues(t, 1, p.Row().Matches)
	})
}

func TestARepeatedBatchDoesNotQueueAMatchedGuest(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		require.Len(t, p.at(3).pass(), 2)
		p.node.batch--
		require.Equal(t, Status{Epoch: 1, Matches: 1}, p.shake(0, 1)[0].Status)
		require.Empty(t, p.hall(1))
	})
}

func TestARepeatedTakeGetsTheSameGuests(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, first := p.at(3).takeOnly(p.node)
		pass.step, pass.chunks, pass.taken, pass.windows = 0, 0, map[int64]bool{}, []int64{firstWindow}
		again, err := pass.take(t.Context())
		require.NoError(t, err)
		require.Len(t, first, 2)
		require.ElementsMatch(t, first, again)
	})
}

func TestARepeatOfARefusedCommitIsRefusedToo(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, waiters := p.at(3).takeOnly(p.node)
		p.leave(p.node, 1)
		for range 2 {
			unpaired, err := pass.commit(t.Context(), []couple{{waiters[0], waiters[1]}}, 0)
			require.NoError(t, err)
			require.Len(t, unpaired, 2)
			pass.step--
		}
	})
}

func TestAPassStopsIfRedisHasForgottenOneOfItsSteps(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, _ := p.at(3).takeOnly(p.node)
		pass.step++ // The commit.
		require.ErrorContains(t, pass.release(t.Context(), nil), "OVERTAKEN")
		require.Equal(t, told{0: 1, 1: 0}, p.at(6).pass())
	})
}

func TestAGuestWhoComesBackDuringAPassHasANewWait(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0)
		pass, waiters := p.at(12).takeOnly(p.node)
		p.leave(p.node, 0)
		again := p.shake(0)[0]
		require.NoError(t, pass.finish(t.Context(), waiters))
		require.Empty(t, p.endings(), "no_match was for the old wait")
		require.Equal(t, again.Status, p.attend(p.node, 0))
	})
}

func TestAWaitThatWasHeldForAnHourEndsWithoutAMatch(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		p.at(3).takeOnly(p.node)
		require.Equal(t, told{0: nobody, 1: nobody}, p.at(3600).pass())
	})
}

func TestEveryWaitEndsOnceWhereverPassesBreakOff(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		random := rand.New(rand.NewPCG(7, 1))
		p.guests = p.AddGuests(20)
		waiting, met := map[int]bool{}, map[[2]int]bool{}
		note := func(endings told) {
			for guest, partner := range endings {
				require.True(t, waiting[guest], "guest %d had no wait to end", guest)
				delete(waiting, guest)
				if partner != nobody {
					require.Equal(t, guest, endings[partner])
					require.False(t, guest == partner || met[[2]int{guest, partner}])
					met[[2]int{guest, partner}] = true
				}
			}
		}
		stir := func() {
			leaver := random.IntN(len(p.guests))
			p.leave(p.node, leaver)
			delete(waiting, leaver)
			shakers := random.Perm(len(p.guests))[:6]
			p.shake(shakers...)
			for _, guest := range shakers {
				waiting[guest] = true
			}
		}

		const windows = 40
		for window := range windows {
			stir()
			pass, waiters := p.at(float64(3*window + 3)).takeOnly(p.node)
			stir()
			if random.IntN(2) == 0 {
				require.NoError(t, pass.finish(t.Context(), waiters))
			} else {
				couples, _ := pair(waiters, 0, random)
				_, err := pass.commit(t.Context(), couples[:len(couples)/2], 0)
				require.NoError(t, err)
			}
			note(p.endings())
		}
		note(p.at(3*windows + 15).pass())
		require.Empty(t, waiting)
		require.Greater(t, len(met), 100)
		require.Zero(t, p.Redis().Exists(t.Context(), p.Keyspace.Name(redisstore.Held), p.Keyspace.Name(redisstore.Left)).Val())
	})
}

func TestAWaitDoesNotOutliveItsHall(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.settings.MaxWaitS = 600
		p.shake(0)
		for second := 30.0; second <= 90; second += 30 {
			require.Empty(t, p.at(second).pass())
		}
		require.NotZero(t, p.attend(p.node, 0).Since, "passes keep a long wait alive")

		require.NoError(t, p.Redis().Del(t.Context(), p.Keyspace.Name(redisstore.Hall(firstWindow+30))).Err())
		require.Empty(t, p.at(153).pass())
		require.Zero(t, p.attend(p.node, 0).Since)
		p.shake(0, 1)
		require.Equal(t, told{0: 1, 1: 0}, p.at(156).pass())
	})
}

func TestANewWaitInAHallThatIsYetToBeTakenIsKept(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.at(3).shake(0)
		pass, err := p.at(6).node.begin(t.Context(), p.Loaded())
		require.NoError(t, err)
		p.leave(p.node, 0)
		p.at(2).shake(0) // Held up for so long that even the next hall has closed.
		waiters, err := pass.take(t.Context())
		require.NoError(t, err)
		p.at(6)
		require.NoError(t, pass.finish(t.Context(), waiters))
		p.shake(1)
		require.Equal(t, told{0: 1, 1: 0}, p.at(9).pass())
	})
}

func TestAGuestWhosePartnerLeavesGetsAnotherPassEvenAtMaxWait(t *testing.T) {
	onBothEngines(t, func(t *testing.T, p *party) {
		p.shake(0, 1)
		pass, waiters := p.at(12).takeOnly(p.node)
		p.leave(p.node, 1)
		require.NoError(t, pass.finish(t.Context(), waiters))
		require.Empty(t, p.endings())
		p.shake(2)
		require.Equal(t, told{0: 2, 2: 0}, p.at(15).pass())
	})
}
