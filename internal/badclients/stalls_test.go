package badclients

import (
	"bytes"
	"image"
	"image/png"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/shakehall/shakehall/internal/testkit"
)

func TestRequestsThatStallAreEnded(t *testing.T) {
	v := newVenue(t)
	event := "/api/v1/events/" + v.event.ID
	for range 2 * spareGoroutines {
		for _, start := range []string{
			"",
			"GET / HTTP/1.1\r\nHost: ",
			// Bodies that no handler reads, and that of a slow route without its token.
			head("GET /healthz", 100), head("POST /host", 100), head("POST /api/nowhere", 100), head("OPTIONS *", 100),
			head("GET /ws", 100), head("POST "+event+"/roster", 100),
			// Answers that nobody reads.
			strings.Repeat(head("GET /static/client.js", 0), 2000),
		} {
			v.stall(start)
		}
	}
	join := v.stall(head("POST "+event+"/guests", 100) + `{"name":`)
	play(t, v.event)
	v.requireGrowthBelow(ordinaryGrowth)

	status, answer, err := answerOn(join)
	require.NoError(t, err)
	require.Equal(t, http.StatusBadRequest, status)
	require.Contains(t, answer, "did not arrive in time")
	v.requireRecovery() // The clients have closed nothing.
}

func TestLargeBodiesThatNeverEndAreFewAndSpareSmallOnes(t *testing.T) {
	v := newVenue(t)
	const clients, admitted = 200, 32
	join := "POST /api/v1/events/" + v.event.ID + "/guests"
	nearlyAll := head(join, mib) + strings.Repeat(" ", mib-1)
	var conns []net.Conn
	answers := make(chan string, clients)
	for range clients {
		conn := v.stall(nearlyAll)
		conns = append(conns, conn)
		go func() {
			_, answer, _ := answerOn(conn) // A reset can destroy it.
			answers <- answer
		}()
	}
	told := false
	for range clients - admitted {
		told = strings.Contains(<-answers, "32 bodies of over 8 KiB") || told
	}
	require.True(t, told)
	large := `{"name":"Ada"}` + strings.Repeat(" ", 9<<10)
	v.event.Do("POST /guests", large).OK() // The host is exempt.
	play(t, v.event)
	v.requireGrowthBelow(ordinaryGrowth + admitted*2*mib)

	for _, conn := range conns {
		require.NoError(t, conn.Close())
	}
	v.requireRecovery()
	v.event.As("").Do("POST /guests", large).OK()
}

func TestDownloadsThatNobodyReadsShareOneCopy(t *testing.T) {
	v := newVenue(t)
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
	picture.Write(make([]byte, 4*mib-picture.Len()))
	url := testkit.Field[string](v.event.Do("POST /images", picture.Bytes()), "url")

	var conns []net.Conn
	for range 20 {
		// Twice, because the kernel may buffer one whole.
		conn := v.stall(strings.Repeat(head("GET "+url, 0), 2))
		status, _, err := answerOn(conn)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, status)
		conns = append(conns, conn)
	}
	play(t, v.event)
	v.requireGrowthBelow(2 * ordinaryGrowth)
	require.Equal(t, picture.Bytes(), v.Host.Under("").Do("GET "+url, nil).OK().Body)

	for _, conn := range conns {
		require.NoError(t, conn.Close())
	}
	v.requireRecovery()
}
