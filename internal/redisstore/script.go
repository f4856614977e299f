package redisstore

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Chunk is the most guests that one script call handles, except in a pass. It
// keeps a call to a few milliseconds, and below the limits of Lua's unpack on both engines.
const Chunk = 256

// Script is a Lua file together with the modules that it requires.
//
// The client sends a call again if its reply is lost, so every script must be safe
// to run twice, even with other calls in between. Redis does not roll a script
// back, so a script checks first and writes last.
type Script struct {
	// label goes with every call, so that SLOWLOG and MONITOR show more than a hash.
	label string
	lua   *redis.Script
}

// NewScript makes a script of the file lua/<name>.lua, which runs only if the
// event's marker is in place. The file, and each module that it names with
// require('module'), is looked for in sources and then in this package.
// NewScript panics if a file is missing, since the files are part of the program.
func NewScript(name string, sources ...fs.FS) Script {
	b := newBundle(sources)
	b.addModule("marker")
	b.text.WriteString("do local refusal = require('marker').check() if refusal then return refusal end end\n")
	return b.script(name)
}

// NewUnmarkedScript is NewScript without the check of the marker, for reading the
// journal and for rebuilds.
func NewUnmarkedScript(name string, sources ...fs.FS) Script { return newBundle(sources).script(name) }

var (
	//go:embed lua/*.lua
	sharedModules embed.FS
	requireCall   = regexp.MustCompile(`require\('(\w+)'\)`)
)

// bundle joins Lua files into one text, because Redis has no require of its own.
// Each module runs once, inside a function, so its locals are hidden from the others.
type bundle struct {
	sources []fs.FS
	added   map[string]bool
	text    strings.Builder
}

// newBundle starts with the module "keys", which has the event's keys by name,
// and extra(i) for the i-th of Call.Keys.
func newBundle(sources []fs.FS) *bundle {
	b := &bundle{sources: append([]fs.FS{}, sources...), added: map[string]bool{"keys": true}}
	b.sources = append(b.sources, sharedModules)
	b.text.WriteString("local modules = {}\nlocal function require(name) return modules[name] end\nmodules.keys = {")
	for i, key := range allKeys {
		fmt.Fprintf(&b.text, "%s = KEYS[%d], ", key, i+1)
	}
	fmt.Fprintf(&b.text, "extra = function(i) return KEYS[%d + i] end}\n", len(allKeys))
	return b
}

func (b *bundle) script(name string) Script {
	b.text.WriteString(b.resolve(name))
	return Script{label: "script:" + name, lua: redis.NewScript(b.text.String())}
}

func (b *bundle) addModule(name string) {
	if !b.added[name] {
		b.added[name] = true
		source := b.resolve(name)
		fmt.Fprintf(&b.text, "modules.%s = (function()\n%s\nend)()\n", name, source)
	}
}

// resolve adds the modules that a file requires, and returns the file's source.
func (b *bundle) resolve(name string) string {
	for _, folder := range b.sources {
		source, err := fs.ReadFile(folder, "lua/"+name+".lua")
		if err != nil {
			continue
		}
		for _, call := range requireCall.FindAllSubmatch(source, -1) {
			b.addModule(string(call[1]))
		}
		return string(source)
	}
	panic("redisstore: there is no Lua file " + name)
}
