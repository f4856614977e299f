package redisstore_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/shakehall/shakehall/internal/redisstore"
	"github.com/shakehall/shakehall/internal/testkit"
)

// provided are the names that a file may use without declaring them.
var provided = strings.Fields("ARGV KEYS error ipairs math pairs redis require setmetatable string table tonumber tostring unpack")

// globals lists the names that compiled Lua reads or writes without having declared them.
func globals(function *lua.FunctionProto) (names []string) {
	const opcodeShift, constantMask = 26, 1<<18 - 1
	for _, instruction := range function.Code {
		if op := int(instruction >> opcodeShift); op == lua.OP_GETGLOBAL || op == lua.OP_SETGLOBAL {
			names = append(names, function.Constants[instruction&constantMask].String())
		}
	}
	for _, inner := range function.FunctionPrototypes {
		names = append(names, globals(inner)...)
	}
	return names
}

func undeclared(t *testing.T, source string) []string {
	t.Helper()
	statements, err := parse.Parse(strings.NewReader(source), "source")
	require.NoError(t, err)
	compiled, err := lua.Compile(statements, "source")
	require.NoError(t, err)
	return slices.DeleteFunc(globals(compiled), func(name string) bool { return slices.Contains(provided, name) })
}

func TestEveryLuaFileDeclaresWhatItUses(t *testing.T) {
	require.Equal(t, []string{"key"}, undeclared(t, "return function() return redis.call('GET', key.event) end"))

	for _, pattern := range []string{"../../*/lua/*.lua", "../*/lua/*.lua"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Empty(t, undeclared(t, string(source)), path)
		}
	}
}

func TestAScriptRefusesANumberThatIsNotWhole(t *testing.T) {
	script := redisstore.NewUnmarkedScript("test", testkit.Lua("return require('numbers').counter(require('args').text())"))
	testkit.OnBothEngines(t, func(t *testing.T, redisURL string) {
		_, store := testkit.OpenStores(t, testkit.SQLite(t), redisURL)
		read := func(text string) (int64, error) {
			return store.Keyspace("party", 1).At(1).Run(t.Context(), redisstore.Call{Script: script, Args: redisstore.Args{text}}).Int64()
		}
		n, err := read("-12")
		require.NoError(t, err)
		require.EqualValues(t, -12, n)
		for _, text := range []string{"", "ten", "1.5", "nan", "inf"} {
			_, err := read(text)
			require.ErrorIs(t, err, redisstore.ErrDamaged, "%q", text)
		}
	})
}

func TestAMissingModuleIsFoundAtStart(t *testing.T) {
	require.PanicsWithValue(t, "redisstore: there is no Lua file absent", func() {
		redisstore.NewScript("test", testkit.Lua("return require('absent')"))
	})
}
