// The JSON shapes of internal/protocol, as far as the pages read them. Times are RFC 3339.
declare namespace Api {
  type Mode = "weighted" | "pool" | "stage";
  type Scene = "auto" | "lobby" | "live" | "winners" | "stage";
  type Task = "open" | "pause" | "close" | "next_round" | "grant_ticket";

  interface Refusal {
    code: string;
    message: string;
    field?: string;
    retry_after_ms?: number;
    redeemed_at?: string;
  }
  interface Place {
    lat: number;
    lon: number;
  }

  interface Guest {
    id: string;
    name: string;
    group: string;
    table?: string;
  }
  interface Person {
    external_id: string;
    name: string;
    group: string;
    table: string;
  }
  interface GuestRecord extends Person {
    id: string;
    code?: string;
    link?: string;
    joined: boolean;
    claimed: boolean;
    banned: boolean;
    simulated: boolean;
  }
  interface Import {
    people: Person[];
    columns: Record<string, string>;
    ignored_columns: string[] | null;
    added: number;
    updated: number;
  }

  interface PublicEvent {
    id: string;
    title: string;
    status: "open" | "paused" | "closed";
    join: "open" | "roster" | "claim" | "app";
    window_s: number;
    max_wait_s: number;
    radius_m: number;
    cooldown_s: number;
    match_tickets: boolean;
    color: string;
    logo: string;
    background: string;
  }
  interface Rule {
    cron: string;
    do: Task;
  }
  interface Counts {
    guests: number;
    matches: number;
    draws: number;
    wins: number;
  }
  interface Event extends PublicEvent {
    timezone: string;
    schedule: Rule[];
    hide_partner_names: boolean;
    max_guests: number;
    questions: string[];
    retention_days: number;
    public_url: string;
    scene: Scene;
    tokens: { screen: string; desk: string; app: string };
    links: { join: string; screen: string; desk: string };
    counts: Counts;
    can_win: number;
    next_firings: (Rule & { at: string })[] | null;
  }

  interface Prize {
    name: string;
    stock: number;
    weight?: number;
    exclude_groups?: string[];
    ref?: string;
    image?: string;
  }
  interface RoundSpec {
    title: string;
    mode: Mode;
    prizes: Prize[];
    misses: number;
    max_draws: number;
    consolation: string;
    entrants: "paired" | "joined";
    carry_over: boolean;
  }
  interface Round extends RoundSpec {
    id: string;
    status: "draft" | "open" | "closed";
    left?: Record<string, number>;
    entrant_count?: number;
    commitment?: string;
    room_number?: string;
    log_hash?: string;
  }

  interface Meeting {
    id: string;
    partner: Guest;
    color: string;
    symbol: string;
    question?: string;
    distance_m?: number;
  }
  interface Pair {
    id: string;
    guests: [Guest, Guest];
    color: string;
    symbol: string;
    at: string;
  }
  interface Result {
    n: number;
    round: string;
    outcome: "win" | "miss";
    prize?: string;
    claim_code?: string;
    consolation?: string;
    tickets: number;
  }
  interface Win {
    id: string;
    round: string;
    guest: Guest & { external_id: string };
    prize: string;
    status: "won" | "redeemed" | "void";
    claim_code: string;
    at: string;
    reveal_at?: string;
    redeemed_at?: string;
    reason?: string;
  }
  interface State {
    guest: Guest;
    event: PublicEvent;
    round: Round | null;
    last_round: Round | null;
    waiting: boolean;
    match: Meeting | null;
    matches: number;
    tickets: number;
    draws: number;
    result: Result | null;
    win: Win | null;
  }

  interface ShownWin {
    id: string;
    round: string;
    guest: Guest;
    prize: string;
    image?: string;
    at: string;
    reveal_at?: string;
  }
  interface Screen {
    now: string;
    event: PublicEvent;
    scene: Scene;
    join_link: string;
    counts: Counts;
    online: number;
    waiting: number;
    shakes: number[] | null;
    round: Round | null;
    last_round: Round | null;
    arrivals: Guest[];
    matches: Pair[];
    wins: ShownWin[];
    eligible: string[];
  }

  interface PhoneCheck {
    id: string;
    link: string;
    reached: boolean;
    socket: boolean;
    https: boolean;
    shake: boolean;
  }
  interface Latency {
    p50_ms: number;
    p95_ms: number;
    p99_ms: number;
  }
  interface Rehearsal {
    passed: boolean;
    guests: number;
    matches: number;
    draws: number;
    wins: number;
    violations: string[];
    shake_to_ack: Latency;
    close_to_match: Latency;
    draw_to_result: Latency;
  }

  interface LogEntry {
    guest: string;
    group: string;
    n?: number;
    outcome: "win" | "miss" | "void" | "skip";
    prize?: string;
  }
  interface Rules {
    mode: Mode;
    prizes: Prize[];
    misses: number;
    entrants?: { id: string; group: string }[];
  }
  interface Audit {
    commitment: string;
    seed: string;
    rules: string;
    room_number?: string;
    log: LogEntry[];
    log_hash: string;
  }
}
