package protocol_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/protocol"
)

// Whatever the decoder lets through, the server may use without another look.
func FuzzDecodeRequest(f *testing.F) {
	for _, frame := range []string{
		`{"type":"hello","token":"t"}`, `{"type":"draw","n":1}`, `{"type":"draw"}`, `{"type":"draw","n":1.5}`, `null`, `[[[[`,
		`{"type":"shake","lat":1,"lon":2}`, `{"type":"shake","lat":1}`, `{"type":"shake","lat":91,"lon":0}`, `{"type":"shake","lat":1e999,"lon":0}`,
		`{"type":"` + strings.Repeat("<", 4000) + `"}`,
	} {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		request, err := protocol.DecodeRequest(frame)
		if err != nil {
			var refusal *protocol.Error
			require.ErrorAs(t, err, &refusal)
			require.Equal(t, protocol.BadMessage, refusal.Code)
			answer, err := json.Marshal(request.Refuse(refusal))
			require.NoError(t, err)
			require.Less(t, len(answer), 1024)
			return
		}
		require.Contains(t, []string{"hello", "shake", "draw", "ping"}, request.Type)
		require.True(t, request.Type != "draw" || request.N != nil)
		if request.Type == "shake" && (request.Lat != nil || request.Lon != nil) {
			require.True(t, math.Abs(*request.Lat) <= 90 && math.Abs(*request.Lon) <= 180)
		}
	})
}
