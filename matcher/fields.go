package matcher

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/shakehall/shakehall/internal/hot"
)

// fields is text that this package wrote, and that is read from its start.
type fields string

func (f *fields) next(separator byte) string {
	text := string(*f)
	end := strings.IndexByte(text, separator)
	if end < 0 {
		*f = ""
		return text
	}
	*f = fields(text[end+1:])
	return text[:end]
}

func (f *fields) number(separator byte) int64 { return integer(f.next(separator)) }

// integer reads a number. An absent one is 0.
func integer(text string) int64 {
	if text == "" {
		return 0 // ParseInt would allocate an error.
	}
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// appendNumbers puts the separator before each number.
func appendNumbers(text []byte, separator byte, numbers ...int64) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, separator), n, 10)
	}
	return text
}

// readFields reads fields of a Hash. A missing one is empty.
func readFields(ctx context.Context, space hot.Space, hash hot.Key, names []string) ([]string, error) {
	var values []string
	for chunk := range slices.Chunk(names, 4*hot.Chunk) {
		more, err := space.Client().HMGet(ctx, space.Name(hash), chunk...).Result()
		if err != nil {
			return nil, err
		}
		values = append(values, texts(more)...)
	}
	return values, nil
}

func texts(values []any) []string {
	return hot.Column(values, func(value any) string {
		text, _ := value.(string)
		return text
	})
}
