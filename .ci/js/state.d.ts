// The fields that the pages read in the deck's messages. Only the type check reads this file, and
// tests/web/test_state_types.py checks that the deck sends every one of them.

interface View {
  title: string;
  intro: string;
  round: number;
  clock: number;
  hacker: string;
  target: string;
  seats: Seat[];
  status: string;
  gauges: Gauge[];
  notes: string[];
  pools: Pool[];
  timers: Timer[];
  go: Move;
  suggested: Move | null;
  chance: number | null;
  asking: Question | null;
  recent: string[];
  beats: { number: number; events: GameEvent[] }[];
  revealed: string[];
  on_break: boolean;
  held: boolean;
  unsaved: boolean;
  items: ItemView[];
  files: string[];
  ending: EndingView | null;
  handed_over: boolean;
}

interface ItemView {
  verb: string;
  gauge: Gauge;
  standing: string;
  about: string;
  paused: boolean;
  finished: boolean;
  chance: number | null;
}

interface EndingView { won: boolean; text: string; summary: string[] }

/** The console's message. A phone that is not paired gets no `gm`. */
interface ConsoleState extends View { gm?: Gm }

interface Gm {
  number: number;
  stamp: string;
  lists: { verb: string; what: string; names: string[]; later: string[] }[];
  overview: { status: string; gauges: Gauge[]; notes: string[] };
  facts: { name: string; label: string; value: string; secret: boolean }[];
  alerts: { id: string; text: string }[];
  latest: LogEntry[];
  hidden_timers: HiddenTimer[];
  held: boolean;
  assumes: boolean;
  secret_target: boolean;
  unrevealed: string;
  question: number;
  options: Record<string, string>;
  blank: boolean;
  game: string;
  can_undo: boolean;
  can_redo: boolean;
  real_dice: boolean;
  trouble: string | null;
  notices: string[];
}

interface GameEvent {
  who: string;
  working: string;
  outcome: string;
  finding: string;
  brief: string;
  weight: string;
  cue: string;
  banner: string;
  dice: ShownDie[];
  called_dice: ShownDie[];
  score: string;
  symbols: { many: number; name: string }[] | null;
  thrown: boolean;
  reveals: string;
  countdown: boolean;
  item: string;
  before: Gauge | null;
  after: Gauge | null;
}

interface Question {
  why: string;
  after: string;
  notation: string;
  against: string;
  wanted: Die[];
  entered: ShownDie[];
  calls: { name: string; label: string; low: number; high: number }[];
  options: Record<string, string>;
}

interface Gauge {
  label: string;
  kind: "dice" | "number" | "marks" | "word" | "clock" | "usage" | "tension" | "code";
  value: number;
  limit?: number;
  text?: string;
  danger: boolean;
  timer?: string;
  faces: number[];
  sides: number;
}

interface Timer {
  name: string;
  left: number;
  length: number;
  live: boolean;
  paused: boolean;
  own: boolean;
  round_seconds: number;
  both: boolean;
  repeat: boolean;
  aside: boolean;
}

interface HiddenTimer extends Timer { hidden?: boolean }
interface Pool { name: string; size: number; burns: number; faces: number[] }
interface Seat { name: string; badge: string; selected: boolean; done: boolean }
interface Move { label: string; verb: string; args: object; fixed: object; opens: string }
interface Die { sides: number; name: string; symbols: string[][] }
interface ShownDie { die: Die; face?: number; fate?: string }
interface LogEntry { round: number; text: string; secret: boolean; told: string | null }
