// Package web serves the pages, which are embedded as they are written.
package web

import (
	"context"
	"net/http"
	"strings"
)

// policy lets a page load and call nothing but this server. QR codes arrive in
// answers to POST requests, and so are shown from blobs.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'"

// Handler serves the pages and their files. exists reports whether there is an
// event with an id.
func Handler(exists func(ctx context.Context, event string) bool) http.Handler {
	files, mux := embedded(), http.NewServeMux()
	missing := files["missing/index.html"].asNotFound()

	for suffix, page := range map[string]string{
		"": "phone", "/join": "join", "/screen": "screen", "/desk": "desk", "/check": "check", "/demo": "demo",
	} {
		mux.HandleFunc("GET /e/{event}"+suffix, func(w http.ResponseWriter, r *http.Request) {
			if !exists(r.Context(), r.PathValue("event")) {
				missing.ServeHTTP(w, r)
				return
			}
			files[page+"/index.html"].ServeHTTP(w, r)
		})
	}
	for name, file := range files {
		if !strings.HasSuffix(name, ".html") {
			mux.Handle("GET /static/"+name, file)
		}
	}
	mux.Handle("GET /host", files["host/index.html"])
	mux.Handle("GET /favicon.ico", files["shared/icon.svg"])
	mux.HandleFunc("GET /client.js", func(w http.ResponseWriter, r *http.Request) {
		// Any site may import the module. --allowed-origins decides who may connect.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		files["client.js"].ServeHTTP(w, r)
	})
	// Whoever types the bare address off a poster is a guest.
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		target := "/host"
		if exists(r.Context(), "default") {
			target = "/e/default"
		}
		http.Redirect(w, r, target, http.StatusFound)
	})
	mux.Handle("GET /", missing)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		mux.ServeHTTP(w, r)
	})
}
