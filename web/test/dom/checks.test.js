import "./setup.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { checklistOf, phaseOf } from "../../static/host/checks.js";

const draft = { status: "draft", mode: "weighted", prizes: [{ name: "Mug" }] };
const counts = { matches: 0, draws: 0, wins: 0 };
const ready = {
  status: "open",
  join: "open",
  match_tickets: true,
  timezone: "Asia/Shanghai",
  on_roster: 0,
  schedule: [],
  next_firings: [],
  warnings: [],
  links: { join: "https://party.example.com/e/gala" },
  counts,
};
const facts = ({ rounds = [draft], lists = [], signIn, ...event }) => ({
  event: { ...ready, ...event },
  rounds,
  lists,
  signIn,
});
const listed = (changes, wanted) => checklistOf(facts(changes)).filter(({ state }) => state === wanted);

test("each thing that is left is listed once, with the page where it is done", () => {
  const coupons = [{ ...draft, prizes: [{ name: "Coupon", vouchers: "march" }] }];
  for (const [changes, page, says] of [
    [{ simulated: 20 }, "rehearsal", /simulated guests/],
    [{ join: "claim" }, "guests", /Import the roster/],
    [{ join: "sign_in", signIn: { provider: "" } }, "settings", /Set up the provider/],
    [{ join: "sign_in", signIn: { provider: "oidc", roster_only: true } }, "guests", /Import the roster/],
    [{ rounds: [{ ...draft, mode: "stage", entrants: "roster" }] }, "guests", /Import the roster/],
    [{ rounds: [] }, "rounds", /Add a round/],
    [{ rounds: [], next_firings: [{ do: "repeat_round" }] }, "rounds", /Add a round/],
    [{ rounds: [{ ...draft, prizes: [{ name: "一等奖（示例）" }] }] }, "rounds", /samples, in 1 round\./],
    [{ rounds: [{ ...draft, title: "Sample round", status: "open" }] }, "rounds", /Close it/],
    [{ rounds: coupons, lists: [{ name: "march", left: 0 }] }, "rounds", /codes to “march”/],
    [{ schedule: [{}] }, "settings", /have passed/],
    [{ next_firings: [{ cron: "0 21 * * *", do: "close", at: "2027-03-01T21:00:00Z" }] }, "settings", /2027 21:00/],
    [{ status: "paused" }, "settings", /nothing will open it/],
    [{ warnings: [{}] }, "rounds", /the warning above/],
    [{ links: { join: "http://localhost:8080/e/gala" } }, "rehearsal", /only on this computer/],
    [{ links: { join: "http://192.168.1.2/e/gala" }, radius_m: 500 }, "rehearsal", /needs HTTPS/],
  ]) {
    const left = listed(changes, "todo");
    assert.deepEqual(
      left.map((item) => item.page),
      [page],
      String(says),
    );
    assert.match(left[0].text, says);
  }
});

test("what does not concern an event is not asked of it", () => {
  const rounds = [{ ...draft, mode: "stage", entrants: "roster" }];
  const opening = { do: "open", at: "2027-03-01T09:00:00+08:00" };
  for (const changes of [
    {},
    { rounds, on_roster: 9, match_tickets: false, links: { join: "http://localhost/e/gala" } },
    { status: "paused", schedule: [opening], next_firings: [opening] },
    { links: { join: "http://192.168.1.2/e/gala" } },
  ]) {
    assert.deepEqual(listed(changes, "todo"), []);
  }
});

test("odds for another crowd than the roster are pointed out", () => {
  const rounds = [{ ...draft, crowd: { guests: 100, draws: 3 } }];
  assert.match(listed({ rounds, on_roster: 800 }, "advice")[0].text, /for 100 guests.* has 800/);
  assert.doesNotMatch(listed({ rounds, on_roster: 110 }, "advice")[0].text, /odds/);
});

test("only real guests put an event under way", () => {
  const played = { counts: { ...counts, matches: 5, draws: 1 } };
  const cases = [{}, { counts: { ...counts, matches: 1 } }, played, { ...played, simulated: 20 }];
  assert.deepEqual(cases.map(facts).map(phaseOf), ["preparing", "arriving", "under_way", "preparing"]);
});
