package journal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestChecksComeEveryHalfSecondButNotAtAnEdge(t *testing.T) {
	for millis := range int64(1000) {
		now := time.UnixMilli(millis)
		pause := untilNextCheck(now)
		require.Positive(t, pause)
		require.Less(t, pause, 500*time.Millisecond)
		require.GreaterOrEqual(t, now.Add(pause).UnixMilli()%1000, int64(300))
	}
}
