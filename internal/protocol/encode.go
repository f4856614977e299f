package protocol

import (
	"encoding/json"
	"strconv"
	"strings"
)

// AppendMessage appends the JSON of a socket's message. It writes those that a whole crowd
// gets at once without reflection, to the same bytes as encoding/json.
func AppendMessage(text []byte, message any) ([]byte, error) {
	switch m := message.(type) {
	case Waiting:
		text = appendField(text, `{"type":`, m.Type)
		return append(strconv.AppendInt(append(text, `,"window":`...), m.Window, 10), '}'), nil
	case Match:
		if m.isNew() {
			return m.appendNew(text), nil
		}
	}
	encoded, err := json.Marshal(message)
	return append(text, encoded...), err
}

// isNew reports whether the meeting has only the fields with which it began.
func (m *Meeting) isNew() bool {
	return m.ConfirmedAt.IsZero() && !m.Shared && !m.PartnerShared && m.Contact == nil
}

func (m *Match) appendNew(text []byte) []byte {
	text = appendField(text, `{"type":`, m.Type)
	text = appendField(text, `,"id":`, m.ID)
	text = appendField(text, `,"partner":{"id":`, m.Partner.ID)
	text = appendField(text, `,"name":`, m.Partner.Name)
	text = appendField(text, `,"group":`, m.Partner.Group)
	if m.Partner.Table != "" {
		text = appendField(text, `,"table":`, m.Partner.Table)
	}
	text = appendField(text, `},"color":`, m.Color)
	text = appendField(text, `,"symbol":`, m.Symbol)
	if m.Question != "" {
		text = appendField(text, `,"question":`, m.Question)
	}
	if m.DistanceM != 0 {
		text = strconv.AppendInt(append(text, `,"distance_m":`...), int64(m.DistanceM), 10)
	}
	text = appendField(text, `,"meet_code":`, m.MeetCode)
	return append(strconv.AppendInt(append(text, `,"tickets":`...), m.Tickets, 10), '}')
}

// appendField leaves any value that needs escaping to encoding/json.
func appendField(text []byte, name, value string) []byte {
	text = append(text, name...)
	if strings.ContainsFunc(value, needsEscaping) {
		quoted, _ := json.Marshal(value) // A string cannot fail.
		return append(text, quoted...)
	}
	return append(append(append(text, '"'), value...), '"')
}

func needsEscaping(r rune) bool {
	switch r {
	case '"', '\\', '<', '>', '&', '\u2028', '\u2029', '\ufffd':
		return true
	}
	return r < ' '
}
