package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/semaphore"

	"github.com/shakehall/shakehall/internal/auth"
	"github.com/shakehall/shakehall/internal/ledger"
	"github.com/shakehall/shakehall/internal/node"
	"github.com/shakehall/shakehall/internal/protocol"
)

const (
	maxJSONBytes     = 1 << 20
	defaultPageLimit = 1000
	maxPageLimit     = 10_000
)

// call is an authorised request.
type call struct {
	w      http.ResponseWriter
	r      *http.Request
	node   *node.Node
	caller auth.Caller
	event  *node.Instance
	// id is the {id} in the path.
	id          string
	largeBodies *semaphore.Weighted
}

// decode reads a JSON body over the defaults in *into. No body is an empty object.
func (c *call) decode(into any) error {
	body, err := c.body(maxJSONBytes)
	if err != nil {
		return err
	}
	// A typo of the host's must not pass for a setting. Other clients may be
	// newer than the server.
	return decodeJSON(body, into, c.caller.Role.RunsEvent())
}

func decodeJSON(body []byte, into any, strict bool) error {
	if len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	// The decoder would quietly replace bad bytes, and stop after the first value.
	if !utf8.Valid(body) || !json.Valid(body) {
		return protocol.Errorf(protocol.BadMessage, "the body must be one JSON object, in UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	if strict {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return protocol.RefuseField(cmp.Or(jsonPath(wrong.Field), "body"), "wrong_type", "must be {type}", describeKind(wrong.Type.Kind()))
	}
	if err != nil {
		return protocol.Errorf(protocol.BadMessage, "%s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// jsonPath drops the names of embedded Go structs from the decoder's path.
func jsonPath(field string) string {
	parts := slices.DeleteFunc(strings.Split(field, "."), func(part string) bool { return part != strings.ToLower(part) })
	return strings.Join(parts, ".")
}

func describeKind(kind reflect.Kind) string {
	return cmp.Or(map[reflect.Kind]string{
		reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list",
		reflect.Int: "a whole number", reflect.Int64: "a whole number", reflect.Float64: "a number",
	}[kind], "an object")
}

// patch reads a body of changed fields, and returns the function that makes a
// copy of a value with them. A list is replaced whole, and null restores a default.
func patch[T any](c *call, defaults T) (func(T) (T, error), error) {
	var changes map[string]json.RawMessage
	err := c.decode(&changes)
	return func(old T) (T, error) {
		var fields map[string]json.RawMessage
		text, err := json.Marshal(old)
		if err == nil {
			err = json.Unmarshal(text, &fields)
		}
		if err != nil {
			return old, err
		}
		for name, value := range changes {
			fields[strings.ToLower(name)] = value
		}
		if text, err = json.Marshal(fields); err != nil {
			return old, err
		}
		changed := defaults
		err = decodeJSON(text, &changed, true)
		return changed, err
	}, err
}

func (c *call) ifMatch() protocol.IfMatch {
	return protocol.IfMatch(strings.Join(c.r.Header.Values("If-Match"), ","))
}

// query refuses any parameter but the known ones. A change must not go ahead with one
// that is misspelt, such as dry_run.
func (c *call) query(known ...string) (url.Values, error) {
	query := c.r.URL.Query()
	for name := range query {
		if err := protocol.OneOf("the query parameter", name, known...); err != nil {
			return nil, err
		}
	}
	return query, nil
}

// flag reads a parameter that is false if it is left out.
func flag(query url.Values, name string) (bool, error) {
	value, err := strconv.ParseBool(query.Get(name))
	if err != nil && query.Has(name) {
		return false, protocol.RefuseField(name, "wrong_type", "must be {type}", describeKind(reflect.Bool))
	}
	return value, nil
}

func (c *call) limit() (int, error) {
	limit, err := strconv.Atoi(cmp.Or(c.r.URL.Query().Get("limit"), strconv.Itoa(defaultPageLimit)))
	if err != nil || limit < 1 {
		return 0, protocol.RefuseField("limit", "wrong_type", "must be {type} from 1", describeKind(reflect.Int))
	}
	return min(limit, maxPageLimit), nil
}

func (c *call) page() (ledger.Page, error) {
	after, err := strconv.ParseInt(cmp.Or(c.r.URL.Query().Get("after"), "0"), 10, 64)
	if err != nil || after < 0 {
		return ledger.Page{}, errBadCursor
	}
	limit, err := c.limit()
	return ledger.Page{After: after, Limit: limit}, err
}

var errBadCursor = protocol.RefuseField("after", "bad_cursor", "must be the next of an earlier page")
