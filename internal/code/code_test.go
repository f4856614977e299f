package code_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/code"
)

func TestCodesAreDistinctAndNeverLookLikeNumbers(t *testing.T) {
	seen := map[string]bool{}
	for range 1000 {
		personal := code.Personal()
		require.Regexp(t, `^[A-Z][0-9A-Z]{19}$`, personal)
		require.Regexp(t, `^[A-Z][0-9A-Z]{7}$`, code.Claim())
		require.Equal(t, personal, code.Normalize(personal))
		seen[personal] = true
	}
	require.Len(t, seen, 1000)
}

func TestNormalize(t *testing.T) {
	for _, typed := range []string{"AB01-1XYZ", " ab01 1xyz", "ABOl-Ixyz", "ＡＢ０１－１ＸＹＺ"} {
		require.Equal(t, "AB011XYZ", code.Normalize(typed))
	}
}
