package protocol

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// scramble sets about half of the fields. It finds them by reflection, so a field that is
// added to a message and not to AppendMessage fails the test.
func scramble(t *testing.T, value reflect.Value, random *rand.Rand) {
	t.Helper()
	pieces := []string{"Ada", "李雷", "🐼", " ", `"`, `\`, "<", ">", "&", "\n", "\x00", "\x7f", "\xff", "\u2028", "\u2029", "\ufffd"}
	switch _, isTime := value.Interface().(time.Time); {
	case value.Kind() == reflect.Struct && !isTime:
		for _, field := range value.Fields() {
			scramble(t, field, random)
		}
	case random.IntN(2) == 0:
	case isTime:
		value.Set(reflect.ValueOf(time.Unix(random.Int64N(1<<31), 0)))
	case value.Kind() == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
	case value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(random.Int64N(2000) - 1000)
	default:
		require.Equal(t, reflect.String, value.Kind())
		value.SetString(pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))])
	}
}

func TestMessagesAreWrittenAsEncodingJSONWritesThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		for _, kind := range []any{Waiting{}, Match{}, Signal{}} {
			message := reflect.New(reflect.TypeOf(kind)).Elem()
			scramble(t, message, random)
			want, err := json.Marshal(message.Interface())
			require.NoError(t, err)
			got, err := AppendMessage([]byte("before"), message.Interface())
			require.NoError(t, err)
			require.Equal(t, "before"+string(want), string(got))
		}
	}
}
