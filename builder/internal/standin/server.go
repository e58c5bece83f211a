// Package standin is a server on loopback that answers as a model's provider would, and keeps the bodies that it is
// sent. It keeps no header, and forwards nothing.
package standin

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Server is the stand-in of one run.
type Server struct {
	inbox

	port int
	// word can't be guessed. It starts each path, and each dummy key.
	word string
	http *http.Server
}

// Start starts a stand-in on a free port.
func Start() (*Server, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("can't start the stand-in provider: %w", err)
	}
	s := &Server{port: listener.Addr().(*net.TCPAddr).Port, word: randomWord()}
	s.reset()
	s.http = &http.Server{
		Handler:   http.HandlerFunc(s.serve),
		Protocols: new(http.Protocols),
		ErrorLog:  log.New(io.Discard, "", 0),
	}
	s.http.Protocols.SetHTTP1(true)
	s.http.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// randomWord has only letters, and few enough that no rule takes a dummy key for a secret.
func randomWord() string {
	letters := make([]byte, 13)
	_, _ = rand.Read(letters)
	for i, b := range letters {
		letters[i] = 'a' + b%26
	}
	return string(letters)
}

// Port is the TCP port on which it listens.
func (s *Server) Port() int { return s.port }

func (s *Server) url() string { return fmt.Sprintf("http://127.0.0.1:%d/%s", s.port, s.word) }

// Close stops it, and drops its connections.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	path, hasPrefix := strings.CutPrefix(r.URL.Path, "/"+s.word)
	// A client that drops the path of its base URL is known by its key. Ollama's clients have none.
	admitted := hasPrefix || s.hasKey(r) || isOllama(path) && r.Header.Get("Origin") == ""
	route, model := findRoute(path)
	asked := r.Method + " " + fmt.Sprintf("%.200s", (&url.URL{Path: path}).EscapedPath())
	if route == nil || !admitted || route.isPrompt && r.Method != http.MethodPost {
		s.noteStray(asked)
		refuse(w, http.StatusNotFound, "promptscope's stand-in does not answer "+asked)
		return
	}
	body, err := readBody(r)
	c := call{path: path, model: model, wantsEvents: r.URL.Query().Get("alt") == "sse"}
	// A field of another type is for the rules to report.
	_ = json.Unmarshal(body, &c.fields)
	if route.isPrompt && !errors.Is(err, errCutOff) {
		if err == nil && !isObject(body) {
			err = errors.New("is no JSON object")
		}
		if err != nil {
			err = s.fail(fmt.Errorf("the body of %s %w", asked, err))
		} else {
			err = s.keep(Sent{Body: []byte(s.Restore(string(body))), Model: model})
		}
	}
	if err != nil {
		// No SDK tries again after this status.
		refuse(w, http.StatusBadRequest, "promptscope's stand-in: "+err.Error())
		return
	}
	route.answer(c).write(w)
}

func (s *Server) hasKey(r *http.Request) bool {
	for _, values := range r.Header {
		if strings.Contains(strings.Join(values, " "), s.word) {
			return true
		}
	}
	return strings.HasPrefix(r.URL.Query().Get("key"), s.word)
}

// errCutOff is for a client that gave up while it sent. No provider would have had that request either.
var errCutOff = errors.New("was cut off")

func readBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, text.MaxSize+1))
	if err != nil {
		return nil, errCutOff
	}
	if len(body) <= text.MaxSize && strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip") {
		if body, err = unzip(body); err != nil {
			return nil, fmt.Errorf("can't be unpacked: %w", err)
		}
	}
	if len(body) > text.MaxSize {
		// A client that is still writing would see a broken connection, and try again.
		_, _ = io.CopyN(io.Discard, r.Body, maxKeptBytes)
		return nil, fmt.Errorf("is %w of %d MiB", text.ErrTooLarge, text.MaxSize>>20)
	}
	return body, nil
}

func unzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, text.MaxSize+1))
}

func isObject(body []byte) bool { return json.Valid(body) && bytes.TrimSpace(body)[0] == '{' }

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	problem := object{"type": "invalid_request_error", "message": message}
	_ = json.NewEncoder(w).Encode(object{"type": "error", "error": problem, "message": message})
}
