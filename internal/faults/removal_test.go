//go:build unix && long

package faults

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/testkit"
)

// TestWithoutASafeguard runs a fault's test on nodes built from altered source.
func TestWithoutASafeguard(t *testing.T) {
	for _, s := range safeguards {
		t.Run(s.name, func(t *testing.T) {
			replace := map[string]string{}
			for path, source := range s.remove(t) {
				replace[path] = testkit.WriteFile(t, "altered", []byte(source))
			}
			overlay, err := json.Marshal(map[string]any{"Replace": replace})
			require.NoError(t, err)

			test := exec.Command("go", append([]string{"test", "-count=1"}, s.test...)...)
			test.Env = append(os.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -overlay="+testkit.WriteFile(t, "overlay.json", overlay))
			output, err := test.CombinedOutput()
			require.Error(t, err, "the test passes without the safeguard")
			require.Regexp(t, s.failure, string(output))
		})
	}
}
