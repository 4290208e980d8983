// What the server sends. docs/protocol.md describes each field.

interface Rules {
  chips: number;
  wild: boolean;
  three_wilds: string;
  dot_to_win: boolean;
}
interface Terms {
  rules: Rules;
  first_to: number | null;
  rounds: number | null;
  real_dice: boolean;
}
interface Options {
  pace: string;
  timer: number;
  locked: boolean;
  odds: boolean;
  numbering: string | null;
}
interface Seat {
  name: string;
  look: number;
  bot: boolean;
  auto: boolean;
  gone: boolean;
  wins: number;
  net: string;
  due: number;
  balance: string;
  payments: number[];
  at_stake: string;
}

interface Overview {
  seats: Seat[];
  ring: string[];
  standings: string[];
  host: string | null;
  terms: Terms;
  stake: string;
  ante: string;
  summary: string;
  options: Options;
  beat: number;
  keys: [string, string][];
  begun: boolean;
  played: number;
  carried: number;
  winner: string | null;
  result: string;
  last_roll: string;
  verdict: string;
  starter: string | null;
  cannot_deal: string | null;
  over: boolean;
  champion: string | null;
  payments: string[];
  settled: boolean;
  books: number;
  dealt: number;
}

interface Turn {
  chips: number[];
  pot: number;
  player: string;
  next: string | null;
  dice: number;
  targets: string[];
  prompt: string;
  wait: number | null;
}

interface Rolled {
  event: "roll";
  player: string;
  faces: string;
  left: string;
  right: string;
}
type GameEvent =
  | Rolled
  | { event: "take"; player: string; target: string }
  | { event: "take_pot"; player: string; taken: number }
  | { event: "back_in" | "out"; player: string }
  | { event: "round"; winner: string | null; chips: number[]; pot: number }
  | { event: "evening"; champion: string | null }
  | { event: "deal" | "undo" | "void" | "pot_returned" | "join" | "leave" | "settle" };

interface Update {
  type: "update";
  step: number;
  faces: string;
  events: GameEvent[];
  said: string;
  turn: Turn | null;
  undo?: string;
  table?: Overview;
}
interface Device {
  id: string;
  number: number;
  seats: string[];
}
interface You {
  type: "you";
  seats: string[];
  number: number | null;
  host: boolean;
  owner: boolean;
  left: string[];
  barred: boolean;
  host_is_here: boolean;
  may_take_over: boolean;
  devices: Device[];
}
interface Chances {
  type: "chances";
  step: number;
  win: number[];
  shown: string[];
}
interface Advice {
  type: "advice";
  step: number;
  chances: Record<string, string>;
  best: string[];
  said: string;
}
interface Story {
  type: "story";
  step: number;
  players: string[];
  winner: string | null;
  rolls: number[];
  chances: number[][];
  turning_point: number | null;
  lines: string[];
}
interface Quote {
  type: "quote";
  name: string;
  payments: string[];
  books: number;
}

type Reply =
  | Update
  | You
  | Chances
  | Advice
  | Story
  | Quote
  | { type: "forecast"; lines: string[] }
  | { type: "welcome"; invite: string | null }
  | { type: "refusal"; message: string; stale: boolean }
  | { type: "goodbye"; message: string; retry: boolean }
  | { type: "pong" };
