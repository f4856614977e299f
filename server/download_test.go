package server

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/testkit"
)

// interrupted is a response whose first write waits for something else to happen.
type interrupted struct {
	*httptest.ResponseRecorder
	meanwhile func()
}

func (w interrupted) Write(p []byte) (int, error) {
	w.meanwhile()
	return w.ResponseRecorder.Write(p)
}

func TestADownloadIsCutOffIfItsEventIsDeleted(t *testing.T) {
	t.Parallel()
	n := setup{}.start(t)
	for _, name := range []string{"roster.csv", "wins.xlsx", "audit"} {
		e := n.NewEvent(nil)
		if name == "audit" {
			round := "rounds/" + e.OpenRound(testkit.SureThing("Pen", 1)).ID
			e.Do("POST /"+round+"/close", nil).OK()
			name = round + "/audit"
		}
		download := func(meanwhile func()) int {
			r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/v1/events/"+e.ID+"/"+name, nil)
			r.Header.Set("Authorization", "Bearer "+testkit.HostToken)
			w := interrupted{httptest.NewRecorder(), sync.OnceFunc(meanwhile)}
			n.server.ServeHTTP(w, r)
			return w.Code
		}
		require.Equal(t, http.StatusOK, download(func() {}), name)
		require.PanicsWithValue(t, http.ErrAbortHandler, func() {
			download(func() { n.Do("DELETE /events/"+e.ID+"?confirm="+e.ID, nil).OK() })
		}, name)
	}
}
