package measure

import (
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// title writes numbers with separators.
var title = message.NewPrinter(language.English).Sprintf

var (
	floor      = Baseline{Name: "Floor", trial: baselineSockets("floor")}
	centrifuge = Baseline{Name: "Centrifuge", trial: baselineSockets("centrifuge")}
	recipe     = Baseline{Name: "Recipe", trial: baselineSockets("recipe")}
	pipelined  = Baseline{Name: "Recipe, pipelined", trial: baselineSockets("pipelined")}

	recipeA = Baseline{Name: "(a) Redis commands", trial: lockingDraws}
	recipeB = Baseline{Name: "(b) Optimistic MySQL", trial: optimisticDraws}
	recipeC = Baseline{Name: "(c) Bare Lua", trial: scriptedDraws}
)

func (b Baseline) atLeast(ratio float64) Baseline {
	b.Target.AtLeast = ratio
	return b
}

func (b Baseline) atMost(ratio float64) Baseline {
	b.Target.AtMost = ratio
	return b
}

func (b Baseline) in(t trial) Baseline {
	b.trial = t
	return b
}

func (b Baseline) paced() Baseline { return b.in(b.trial.paced()) }

// table is the rows of the chosen measures, which decide what trials run.
func (c *Config) table() (rows []Row) {
	sockets := productSockets("sockets", deployment{guests: c.Guests, nodes: 1, windowS: c.Window})
	measures := map[string][]Row{
		"burst": {{
			Title: title("A burst of %d first shakes, until the last ack", c.Guests), Chart: "Shakes a second (more is better)",
			Unit: "/s", trial: sockets, figure: "burst_per_s", Baselines: []Baseline{floor.atLeast(0.75), recipe.atLeast(2.5), pipelined},
		}},
		"close": {{
			Title: "Window close until the last socket has its match", Chart: "Window close to last match (less is better)",
			Unit: "ms", trial: sockets, figure: "close_ms", Baselines: []Baseline{floor.atMost(1.6), centrifuge, recipe, pipelined},
		}, {
			Title: "Window close until all matches are delivered and in SQL", Unit: "ms", trial: sockets, figure: "finish_ms",
		}},
		"cpu": {{
			Title: "CPU per guest, from shake to match delivered", Chart: "CPU per guest, shake to match (less is better)",
			Unit: "µs", trial: sockets, figure: "window_cpu_us", Baselines: []Baseline{recipe.atMost(1.0 / 3), pipelined, floor},
		}},
		"paced": {{
			Title: "CPU per guest, with the shakes spread over the window", Unit: "µs", trial: sockets.paced(), figure: "window_cpu_us",
			Baselines: []Baseline{recipe.paced().atMost(1.0 / 3), pipelined.paced(), floor.paced()},
		}},
		"nodes": {{
			Title: "CPU per guest on four nodes", Unit: "µs", figure: "window_cpu_us",
			trial:     productSockets("sockets-4-nodes", deployment{guests: c.Guests, nodes: 4, windowS: c.Window}),
			Baselines: []Baseline{Baseline{Name: "One node", trial: sockets, own: true}.atMost(1.25)},
		}},
		"memory": {{
			Title: "Resident memory per idle, signed-in socket", Chart: "Memory per idle socket (less is better)",
			Unit: "KiB", trial: sockets, figure: "idle_kib", Baselines: []Baseline{centrifuge.atMost(0.43), floor},
		}},
		"draws": {{
			Title: title("Draws, 1%% winning, %d callers", c.Callers), Chart: "Draws a second (more is better)",
			Unit: "/s", trial: productDraws, figure: "draws_per_s", Baselines: []Baseline{recipeA.atLeast(3.5), recipeB, recipeC},
		}, {
			Title: "Winning draws wrongly lost to conflicts",
			Unit:  "%", trial: productDraws, figure: "lost_percent", Baselines: []Baseline{recipeA, recipeB, recipeC},
		}},
		"pass":      slices.Concat(passRows(c.Guests, 0, ""), historyRows(c.Guests, min(20, c.Guests/10)), passRows(10*c.Guests, 0, "CPU per guest of a pass (less is better)")),
		"script":    c.scriptRows(sockets),
		"scale":     c.scaleRows(),
		"race":      c.raceRows(),
		"actions":   c.actionRows(),
		"bulk":      c.bulkRows(),
		"idle":      c.idleRows(),
		"databases": c.databaseRows(),
		"soak":      c.soakRows(),
		"hold":      c.holdRows(),
		"million":   c.millionRows(),
	}
	for _, name := range c.Only {
		for _, row := range measures[name] {
			row.Baselines = slices.DeleteFunc(row.Baselines, func(b Baseline) bool { return c.Alone && !b.own })
			rows = append(rows, row)
		}
		delete(measures, name) // It may be named twice.
	}
	return rows
}

func passRows(guests, met int, chart string) []Row {
	pass := productPass(guests, met)
	return []Row{{
		Title: title("CPU per guest of a pass of %d who have each met %d", guests, met), Chart: chart, Unit: "µs", trial: pass, figure: "pass_cpu_us",
		Baselines: []Baseline{recipe.in(recipePass("recipe", guests)).atMost(1.0 / 15), pipelined.in(recipePass("pipelined", guests))},
	}, {
		Title: "CPU per guest of committing that pass to SQL", Unit: "µs", trial: pass, figure: "commit_cpu_us",
	}}
}

func historyRows(guests, met int) []Row {
	usual := passRows(guests, met, "")[0]
	return []Row{usual, {
		Title: "The same, in a node's first pass", Unit: "µs", trial: usual.trial.onNewNode(), figure: usual.figure,
		Baselines: []Baseline{recipe.in(recipePass("recipe", guests))},
	}}
}

func (c *Config) scriptRows(sockets trial) []Row {
	row := func(during string, t trial, phase string) Row {
		return Row{Title: "Longest script: " + during, Unit: "ms", Target: Target{AtMost: 10}, trial: t, figure: phase + "_script_ms"}
	}
	many := 10 * c.Guests
	return []Row{
		row("a burst and its window", sockets, "window"),
		row(title("a pass of %d", many), lifeCycle(many), "pass"),
		row("reading that pass from the journal", lifeCycle(many), "commit"),
		row(title("a rebuild of %d", many), lifeCycle(many), "rebuild"),
		row("draws", productDraws, "draws"),
	}
}

func (c *Config) scaleRows() (rows []Row) {
	many := 10 * c.Guests
	tenth := Baseline{Name: title("%d guests", c.Guests), trial: lifeCycle(c.Guests), own: true}.atMost(13)
	for _, phase := range []string{"pass", "rebuild", "import", "export"} {
		rows = append(rows, Row{
			Title: title("Time for the %s of %d guests", phase, many),
			Unit:  "ms", trial: lifeCycle(many), figure: phase + "_ms", Baselines: []Baseline{tenth},
		}, Row{
			Title: title("Memory for the %s of %d guests", phase, many),
			Unit:  "MiB", trial: lifeCycle(many), figure: phase + "_peak_mib", Baselines: []Baseline{tenth},
		})
	}
	return rows
}

func (c *Config) soakRows() []Row {
	embedded, onRedis := embeddedSoak, Baseline{Name: "On Redis", trial: redisSoak}
	growth := func(of, figure string, target Target) Row {
		return Row{
			Title: "Soak, last quarter: " + of, Unit: "MiB", trial: embedded, figure: "late_" + figure,
			Baselines: []Baseline{{Name: "Second quarter", Target: target, trial: embedded, figure: "early_" + figure, own: true}},
		}
	}
	return []Row{
		{
			Title: title("Soak of %d guests for %v, embedded: window close to last match", c.SoakGuests, c.Soak),
			Unit:  "ms", trial: embedded, figure: "close_ms", Baselines: []Baseline{onRedis.atMost(3)},
		},
		{Title: "Soak, last quarter: the same", Unit: "ms", trial: embedded, figure: "late_close_ms", Baselines: []Baseline{onRedis.atMost(3)}},
		growth("live heap apart from match history", "other_heap_mib", Target{AtMost: 1.1}),
		growth("match history", "history_mib", Target{}),
		growth("resident memory", "resident_mib", Target{}),
		{Title: "Soak: guests matched in a window", Unit: "%", trial: embedded, figure: "matched_percent", Baselines: []Baseline{onRedis}},
	}
}

func (c *Config) holdRows() []Row {
	hold := productSockets("hold", deployment{guests: c.HoldGuests, nodes: c.HoldNodes, windowS: c.HoldWindow})
	hold.once = true
	return []Row{
		{Title: title("Holding %d sockets on %d nodes: signing all in", c.HoldGuests, c.HoldNodes), Unit: "ms", trial: hold, figure: "connect_ms"},
		{Title: "Holding: resident memory per socket", Unit: "KiB", trial: hold, figure: "idle_kib"},
		{Title: "Holding: a burst of first shakes", Unit: "/s", trial: hold, figure: "burst_per_s"},
		{Title: "Holding: window close to last match", Unit: "ms", trial: hold, figure: "close_ms"},
		{Title: "Holding: window close until all are in SQL too", Unit: "ms", trial: hold, figure: "finish_ms"},
		{Title: "Holding: CPU per guest", Unit: "µs", trial: hold, figure: "window_cpu_us"},
	}
}

func (c *Config) millionRows() []Row {
	pass := productPass(c.MillionGuests, 0)
	pass.name, pass.once = "million", true
	return []Row{
		{
			Title: title("A pass of %d guests, against one window", c.MillionGuests),
			Unit:  "ms", Target: Target{AtMost: 1000 * float64(c.Window)}, trial: pass, figure: "pass_ms",
		},
		{Title: "That pass: CPU per guest", Unit: "µs", trial: pass, figure: "pass_cpu_us"},
		{Title: "That pass: memory", Unit: "MiB", trial: pass, figure: "pass_peak_mib"},
		{Title: "That pass: longest script", Unit: "ms", Target: Target{AtMost: 10}, trial: pass, figure: "pass_script_ms"},
		{Title: "That pass: committing it to SQL", Unit: "ms", trial: pass, figure: "commit_ms"},
	}
}
