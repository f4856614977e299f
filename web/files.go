package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed static
var static embed.FS

// mediaTypes does not come from package mime, which on Windows believes the
// registry, where .js is often text/plain.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// policy lets a page load and call nothing but this server. QR codes arrive in
// answers to POST requests, and so are shown from blobs.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'"

// file is an embedded file, ready to send.
type file struct {
	mediaType      string
	plain, gzipped []byte
	// hash stands in for the modification time, which embedded files lack.
	hash string
}

// embedded returns the files by their paths below static.
var embedded = sync.OnceValue(func() map[string]file {
	files := map[string]file{}
	// One compressor serves all files, because each new one allocates about a megabyte.
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // The level is valid.
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if mediaType, served := mediaTypes[path.Ext(name)]; err == nil && served && !entry.IsDir() {
			files[strings.TrimPrefix(name, "static/")], err = readFile(name, mediaType, compressor)
		}
		return err
	})
	if err != nil {
		panic(err) // It reads and writes nothing but memory.
	}
	return files
})

func readFile(name, mediaType string, compressor *gzip.Writer) (file, error) {
	plain, err := static.ReadFile(name)
	if err != nil {
		return file{}, err
	}
	var gzipped bytes.Buffer
	compressor.Reset(&gzipped)
	_, err = compressor.Write(plain)
	err = errors.Join(err, compressor.Close())
	sum := sha256.Sum256(plain)
	return file{mediaType, plain, gzipped.Bytes(), fmt.Sprintf("%x", sum[:8])}, err
}

func (f file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	content, tag, header := f.plain, f.hash, w.Header()
	if acceptsGzip(r) {
		content, tag = f.gzipped, f.hash+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Add("Vary", "Accept-Encoding")
	f.describe(header)
	header.Set("ETag", strconv.Quote(tag))
	// Modules import each other by plain names, so after an upgrade a cached
	// one must be revalidated.
	header.Set("Cache-Control", "no-cache")
	// http.ServeContent would offer ranges, whose header costs a phone 600 bytes over all its files.
	if strings.Contains(r.Header.Get("If-None-Match"), header.Get("ETag")) {
		header.Del("Content-Encoding")
		w.WriteHeader(http.StatusNotModified)
		return
	}
	header.Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = w.Write(content) // It fails only if the client has gone.
}

func (f file) describe(header http.Header) {
	header.Set("Content-Type", f.mediaType)
	// A policy binds documents only. On every script it would cost a phone 7 KB.
	if f.mediaType == mediaTypes[".html"] {
		header.Set("Content-Security-Policy", policy)
	}
}

// asNotFound serves the file as the body of a 404.
func (f file) asNotFound() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		f.describe(w.Header())
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(f.plain) // It fails only if the client has gone.
	})
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, quality, weighted := strings.Cut(offer, ";q="); strings.EqualFold(coding, "gzip") {
			return !weighted || strings.Trim(quality, "0.") != ""
		}
	}
	return false
}
