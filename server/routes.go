package server

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/shakehall/shakehall/internal/protocol"
	"github.com/shakehall/shakehall/internal/token"
	"github.com/shakehall/shakehall/internal/views"
)

// route is one method of one path under /api/v1. E stands for /events/{event}.
type route struct {
	pattern string
	roles   []token.Role
	handle  func(context.Context, *call) (any, error)
	timeout time.Duration
}

func (r route) split() (method, path string) {
	method, path, _ = strings.Cut(r.pattern, " ")
	return method, "/api/v1" + strings.Replace(path, "E", "/events/{event}", 1)
}

const (
	quick = 10 * time.Second
	// slow is for work that grows with the event.
	slow = 10 * time.Minute
)

func (s *Server) routes() []route {
	var (
		hostOnly = []token.Role{token.Host}
		host     = []token.Role{token.Host, token.Manager}
		app      = []token.Role{token.Host, token.Manager, token.App}
		desk     = []token.Role{token.Host, token.Manager, token.App, token.Desk}
		screen   = []token.Role{token.Host, token.Manager, token.Screen}
		guest    = []token.Role{token.Guest}
		joiners  = []token.Role{token.Host, token.Manager, token.App, token.Anyone}
		public   []token.Role // The token is not even read.
	)
	return []route{
		{"POST /qr", public, s.drawQR, quick},
		{"GET /installation", hostOnly, getInstallation, quick},
		{"GET /installation/checks", hostOnly, examine, time.Minute},
		{"GET /backup", hostOnly, getBackup, slow},
		{"GET /events", hostOnly, listEvents, time.Minute}, // On SQLite it waits for any event's large change.
		{"POST /events", hostOnly, createEvent, quick},
		{"GET E", host, getEvent, quick},
		{"PATCH E", host, updateEvent, quick},
		{"DELETE E", hostOnly, deleteEvent, slow},
		{"POST E/reset", host, resetEvent, slow},
		{"POST E/tokens/{id}/rotate", host, rotateToken, quick},
		{"POST E/rehearsal", host, s.rehearse, slow},
		{"POST E/schedule/preview", host, previewSchedule, quick},
		{"GET E/public", public, getPublicEvent, quick},
		{"GET E/screen", screen, getScreen, quick},
		{"GET E/screen/prizes", screen, listShownPrizes, quick},
		{"GET E/screen/winners", screen, listShownWinners, quick},
		{"GET E/stats", app, getStats, quick},

		{"POST E/guests", joiners, join, quick},
		{"GET E/guests", app, listGuests, quick},
		{"GET E/guests.csv", host, download(views.Lists.ArrivalsTable), slow},
		{"GET E/guests.xlsx", host, download(views.Lists.ArrivalsTable), slow},
		{"GET E/groups", host, listGroups, quick},
		{"PATCH E/guests/{id}", app, editGuest, quick},
		{"DELETE E/guests/{id}", app, eraseGuest, quick},
		{"POST E/guests/{id}/code", host, issueCode, quick},
		{"POST E/guests/{id}/release", host, releaseClaim, quick},
		{"GET E/throttled", host, listThrottled, quick},
		{"POST E/walk-ins", host, addWalkIn, quick},
		{"POST E/roster", host, s.importRoster, slow},
		{"GET E/roster", host, listRoster, quick},
		{"GET E/roster.csv", host, download(views.Lists.RosterTable), slow},
		{"GET E/roster.xlsx", host, download(views.Lists.RosterTable), slow},
		{"POST E/tickets", app, grantTickets, quick},
		{"POST E/tickets/revoke", app, revokeTickets, quick},

		{"POST E/codes/lookup", public, lookUpCode, quick},
		{"GET E/session", public, getSession, quick},
		{"PUT E/session", guest, putSession, quick},
		{"DELETE E/session", public, deleteSession, quick},

		{"GET E/sign-in", host, getSignIn, quick},
		{"PATCH E/sign-in", host, updateSignIn, quick},
		{"DELETE E/sign-in", hostOnly, deleteSignIn, quick},
		{"GET E/sign-in/provider", public, getProvider, quick},
		{"POST E/sign-in/begin", public, beginSignIn, quick},
		{"POST E/sign-in/finish", public, finishSignIn, time.Minute},

		{"GET E/me", guest, getState, quick},
		{"DELETE E/me", guest, eraseMe, quick},
		{"GET E/me/rounds", guest, listPlayed, quick},
		{"GET E/me/matches", guest, listMet, quick},
		{"POST E/me/matches/{id}/confirm", guest, confirmMatch, quick},
		{"POST E/me/matches/{id}/share", guest, shareContact, quick},
		{"GET E/me/contact", guest, getContact, quick},
		{"PUT E/me/contact", guest, putContact, quick},
		{"GET E/me/contacts.vcf", guest, downloadContacts, quick},
		{"POST E/draws", guest, draw, quick},
		{"GET E/matches", host, listMatches, quick},
		{"GET E/matches.csv", host, download(views.Lists.MatchesTable), slow},
		{"GET E/matches.xlsx", host, download(views.Lists.MatchesTable), slow},

		{"GET E/rounds", host, listRounds, quick},
		{"POST E/rounds", host, createRound, quick},
		{"GET E/rounds/{id}", host, getRound, quick},
		{"PATCH E/rounds/{id}", host, editRound, quick},
		{"DELETE E/rounds/{id}", host, deleteRound, quick},
		{"POST E/rounds/{id}/copy", host, copyRound, quick},
		{"POST E/rounds/{id}/open", host, openRound, time.Minute},
		{"POST E/rounds/{id}/draw", host, drawOnStage, time.Minute},
		{"POST E/rounds/{id}/close", host, closeRound, time.Minute},
		{"GET E/rounds/{id}/audit", public, s.getAudit, slow},
		{"GET E/rounds/{id}/entrants", host, countEntrants, quick},
		{"PUT E/rounds/{id}/beacon", host, supplyBeacon, quick},
		{"GET E/stage", host, getStage, quick},
		{"POST E/stage", host, commandStage, time.Minute},

		{"GET E/races", host, listRaces, quick},
		{"POST E/races", host, createRace, quick},
		{"GET E/races/{id}", screen, getRace, quick},
		{"DELETE E/races/{id}", host, deleteRace, quick},
		{"POST E/races/{id}/start", host, startRace, quick},
		{"GET E/races/{id}/results", host, listRaceResults, quick},
		{"GET E/races/{id}/results.csv", host, downloadRaceResults, slow},
		{"GET E/races/{id}/results.xlsx", host, downloadRaceResults, slow},

		{"GET E/vouchers", host, listVouchers, quick},
		{"POST E/vouchers/{id}", host, addVouchers, slow},
		{"DELETE E/vouchers/{id}", host, withdrawVouchers, slow},
		{"GET E/vouchers/{id}/unused.csv", host, downloadVouchers, slow},
		{"GET E/vouchers/{id}/unused.xlsx", host, downloadVouchers, slow},

		{"GET E/wins", app, listWins, quick},
		{"GET E/wins.csv", host, download(views.Lists.WinsTable), slow},
		{"GET E/wins.xlsx", host, download(views.Lists.WinsTable), slow},
		{"POST E/wins/{id}/void", app, voidWin, quick},
		{"POST E/wins/{id}/redeem", app, redeemWin, quick},
		{"GET E/claims", desk, searchClaims, quick},
		{"GET E/claims/{id}", desk, getClaim, quick},
		{"POST E/claims/{id}/redeem", desk, redeemClaim, quick},
		{"GET E/feed", app, listFeed, quick},
		{"GET E/webhook", host, getWebhook, quick},
		{"POST E/webhook/test", host, testWebhook, time.Minute},
		{"POST E/webhook/rotate", host, rotateWebhookSecret, quick},

		{"GET E/images", host, listImages, quick},
		{"POST E/images", host, addImage, time.Minute},
		{"GET E/images/{id}", public, s.getImage, time.Minute},
		{"DELETE E/images/{id}", host, deleteImage, quick},
		{"PUT E/music", host, putMusic, time.Minute},
		{"DELETE E/music", host, deleteMusic, quick},
		{"POST E/checks", host, newCheck, quick},
		{"GET E/checks/{id}", host, getCheck, quick},
		{"PUT E/checks/{id}", public, reportCheck, quick},
	}
}

func (s *Server) mountAPI() {
	methods := map[string][]string{}
	for _, route := range s.routes() {
		method, path := route.split()
		methods[path] = append(methods[path], method)
		s.mux.HandleFunc(method+" "+path, func(w http.ResponseWriter, r *http.Request) { s.serveRoute(route, w, r) })
	}
	// The mux's own 404 and 405 are not JSON.
	for path, allowed := range methods {
		s.mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			s.writeError(w, r, protocol.Errorf(protocol.MethodNotAllowed, "this path takes %s", strings.Join(allowed, " and ")))
		})
	}
	s.mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) { s.writeError(w, r, errNoRoute) })
}

var errNoRoute = protocol.Errorf(protocol.NotFound, "there is no such route")

func (s *Server) serveRoute(route route, w http.ResponseWriter, r *http.Request) {
	// A change is carried through, pushes and all, even if its caller hangs up.
	ctx := r.Context()
	if r.Method != http.MethodGet {
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, route.timeout)
	defer cancel()

	c := &call{w: w, r: r, node: s.config.Service, id: r.PathValue("id"), largeBodies: s.largeBodies}
	var answer any
	err := s.authorise(ctx, c, route.roles)
	if c.event != nil {
		defer c.event.KeepAwake()()
	}
	if err == nil {
		// Only now may a slow route outlast the http.Server's timeouts. The answer
		// has longer than the body, so that a late body can be told so.
		control, end := http.NewResponseController(w), time.Now().Add(route.timeout)
		_, _ = control.SetReadDeadline(end.Add(quick/2)), control.SetWriteDeadline(end.Add(quick))
		answer, err = route.handle(ctx, c)
	}
	if err != nil {
		s.writeError(w, r, err)
		return
	}
	s.writeAnswer(w, r, answer)
}

// authorise fills in the call's caller and event.
func (s *Server) authorise(ctx context.Context, c *call, roles []token.Role) (err error) {
	ctx, cancel := context.WithTimeout(ctx, quick)
	defer cancel()
	event := c.r.PathValue("event")
	if roles != nil {
		if c.caller, err = s.config.Service.Identify(ctx, bearerToken(c.r)); err != nil {
			return err
		}
		switch allowed := slices.Contains(roles, c.caller.Role); {
		case !allowed && c.caller.Role == token.Anyone:
			return protocol.Refusal(protocol.Unauthorized)
		case !allowed:
			return protocol.Errorf(protocol.Forbidden, "the %s token cannot do this", c.caller.Role)
		case c.caller.Event != "" && c.caller.Event != event:
			return protocol.Errorf(protocol.Forbidden, "the token is for another event")
		}
	}
	// PostgreSQL fails on text that the other databases merely do not find.
	if !protocol.IsPlain(c.id) {
		return errNoRoute
	}
	if event != "" {
		c.event, err = s.config.Service.Event(ctx, event)
	}
	if err == nil && c.caller.Role == token.Guest {
		err = c.event.Throttle.AllowRequest(c.caller.Guest.ID)
	}
	return err
}

func bearerToken(r *http.Request) string {
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "" // A proxy in front may ask for a password of its own.
	}
	return strings.TrimSpace(bearer)
}
