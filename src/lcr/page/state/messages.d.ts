// Written by tools/message_types.py. Run that again, and do not edit this.

declare namespace Requests {
  type Request = Roll | Take | Undo | Sit | Leave | Rename | SetLook | SharePurse | StopPaying | Autoplay | PassOwn | TakeOver | Delete | SitAll | AddBot | Remove | Block | Accept | Appoint | Reseat | SetTerms | SetOptions | SetFirst | SetName | Deal | Win | Void | End | Settle | Pay | Forgive | Reverse | Merge | Rematch | DoubleUp | Claim | Decline | Reclaim | SetAddress | Hint | Quote | ReadStake | Ping;
  interface Roll {
    type: "roll";
    step: number;
    faces?: string | null;
  }
  interface Take {
    type: "take";
    step: number;
    target: string;
  }
  interface Undo {
    type: "undo";
    step: number;
  }
  interface Sit {
    type: "sit";
    name: string;
    returning?: boolean;
  }
  interface Leave {
    type: "leave";
    name: string;
    keep_paying?: boolean | null;
    holder?: string | null;
  }
  interface Rename {
    type: "rename";
    name: string;
    new: string;
    returning?: boolean;
  }
  interface SetLook {
    type: "setlook";
    name: string;
    look: number;
  }
  interface SharePurse {
    type: "sharepurse";
    name: string;
    holder: string | null;
  }
  interface StopPaying {
    type: "stoppaying";
    name: string;
  }
  interface Autoplay {
    type: "autoplay";
    name: string;
    on: boolean;
  }
  interface PassOwn {
    type: "passown";
    name: string;
    on: boolean;
  }
  interface TakeOver {
    type: "takeover";
  }
  interface Delete {
    type: "delete";
  }
  interface SitAll {
    type: "sitall";
    names: string | string[];
    returning?: boolean;
  }
  interface AddBot {
    type: "addbot";
  }
  interface Remove {
    type: "remove";
    name: string;
    void?: number | null;
  }
  interface Block {
    type: "block";
    device: string;
  }
  interface Accept {
    type: "accept";
    device: string;
    name: string;
  }
  interface Appoint {
    type: "appoint";
    name: string;
  }
  interface Reseat {
    type: "reseat";
    order: string[];
  }
  interface SetTerms {
    type: "setterms";
    rules?: Rules;
    stake?: string;
    first_to?: number | null;
    rounds?: number | null;
    real_dice?: boolean;
    cash?: boolean;
    score_only?: boolean;
  }
  interface Rules {
    chips?: number;
    wild?: boolean;
    three_wilds?: "pot" | "steal" | "win";
    dot_to_win?: boolean;
  }
  interface SetOptions {
    type: "setoptions";
    options: Options;
  }
  interface Options {
    pace?: "automatic" | "quick" | "relaxed" | "steady";
    timer?: number;
    locked?: boolean;
    odds?: boolean;
    numbering?: string | null;
  }
  interface SetFirst {
    type: "setfirst";
    name: string | null;
  }
  interface SetName {
    type: "setname";
    name: string;
  }
  interface Deal {
    type: "deal";
    step: number;
    first?: string | null;
  }
  interface Win {
    type: "win";
    step: number;
    player: string;
  }
  interface Void {
    type: "void";
    dealt: number;
  }
  interface End {
    type: "end";
    dealt: number;
  }
  interface Settle {
    type: "settle";
    books: number;
    name?: string | null;
  }
  interface Pay {
    type: "pay";
    recorded: number;
    payments: Paid[];
    sure?: boolean;
  }
  interface Paid {
    from: string;
    to: string;
    amount: Money | number | string;
  }
  interface Money {
    cents: number;
    sign?: string;
    after?: boolean;
    spaced?: boolean;
    comma?: boolean;
  }
  interface Forgive {
    type: "forgive";
    recorded: number;
    payments: Paid[];
  }
  interface Reverse {
    type: "reverse";
    number: number;
  }
  interface Merge {
    type: "merge";
    name: string;
    into: string;
  }
  interface Rematch {
    type: "rematch";
    books: number;
  }
  interface DoubleUp {
    type: "doubleup";
  }
  interface Claim {
    type: "claim";
    name: string | null;
    sit?: boolean;
    was?: string | null;
  }
  interface Decline {
    type: "decline";
    device: string;
  }
  interface Reclaim {
    type: "reclaim";
    key: string;
  }
  interface SetAddress {
    type: "setaddress";
    address: string;
  }
  interface Hint {
    type: "hint";
  }
  interface Quote {
    type: "quote";
    name: string;
  }
  interface ReadStake {
    type: "readstake";
    stake: string;
  }
  interface Ping {
    type: "ping";
  }
  interface Hello {
    type: "hello";
    token?: string | null;
    language?: string | null;
  }
  interface Open {
    token: string;
  }
  interface Owner {
    token: string;
    key?: string | null;
  }
}

declare namespace Replies {
  type Reply = Welcome | You | Update | Chances | Advice | Story | Forecast | Quote | Reading | Refusal | Goodbye | Pong;
  type Event = Dealt | Rolled | Took | TookPot | RanOut | BackIn | RoundOver | Undone | Voided | PotReturned | CashReturned | Joined | Left | Renamed | Merged | PurseShared | PurseStopped | Settled | Forgiven | Reversed | TabCarried | EveningOver;
  interface Welcome {
    type: "welcome";
    invite: string | null;
    addresses: string[];
  }
  interface You {
    type: "you";
    seats: string[];
    left: string[];
    acts_for: string[];
    claim: string | null;
    host: boolean;
    owner: boolean;
    barred: boolean;
    host_is_here: boolean;
    may_sit: boolean;
    may_take_over: boolean;
    devices: Device[];
    claims: Claim[];
  }
  interface Device {
    seats: string[];
    player: string | null;
  }
  interface Claim {
    device: string;
    name: string;
    sit: boolean;
    was: string | null;
    seats: string[];
  }
  interface Update {
    type: "update";
    step: number;
    faces: string;
    events: (Dealt | Rolled | Took | TookPot | RanOut | BackIn | RoundOver | Undone | Voided | PotReturned | CashReturned | Joined | Left | Renamed | Merged | PurseShared | PurseStopped | Settled | Forgiven | Reversed | TabCarried | EveningOver)[];
    passes: Pass[];
    said: string;
    turn: Turn | null;
    undo?: string | null;
    table?: Overview | null;
  }
  interface Dealt {
    event: "deal";
    number: number;
    players: string[];
    first: string | null;
    carried: number;
  }
  interface Rolled {
    event: "roll";
    player: string;
    faces: string;
    left: string;
    right: string;
    chips: number[];
    pot: number;
  }
  interface Took {
    event: "take";
    player: string;
    target: string;
    chips: number[];
  }
  interface TookPot {
    event: "take_pot";
    player: string;
    taken: number;
    chips: number[];
  }
  interface RanOut {
    event: "out";
    player: string;
  }
  interface BackIn {
    event: "back_in";
    player: string;
  }
  interface RoundOver {
    event: "round";
    winner: string | null;
    rolls: number;
    turns: number;
    chips: number[];
    pot: number;
    carried: number;
    ending: "dots" | "last_holder" | "named" | "no_chips" | "three_wilds";
  }
  interface Undone {
    event: "undo";
    player: string;
    win?: boolean;
  }
  interface Voided {
    event: "void";
    number: number;
  }
  interface PotReturned {
    event: "pot_returned";
    carried: number;
  }
  interface CashReturned {
    event: "cash_returned";
    shares: Balance[];
    carried: boolean;
  }
  interface Balance {
    name: string;
    amount: Money | number;
  }
  interface Money {
    cents: number;
    sign: string;
    after: boolean;
    spaced: boolean;
    comma: boolean;
  }
  interface Joined {
    event: "join";
    player: string;
  }
  interface Left {
    event: "leave";
    player: string;
  }
  interface Renamed {
    event: "rename";
    player: string;
    was: string;
  }
  interface Merged {
    event: "merge";
    player: string;
    was: string;
  }
  interface PurseShared {
    event: "purse";
    player: string;
    holder: string | null;
  }
  interface PurseStopped {
    event: "purse_stopped";
    player: string;
    holder: string;
  }
  interface Settled {
    event: "settle";
    player: string | null;
    payments: Payment[];
  }
  interface Payment {
    from: string;
    to: string;
    chips: number | null;
    money: Money | null;
  }
  interface Forgiven {
    event: "forgive";
    payment: Payment;
  }
  interface Reversed {
    event: "reverse";
    payment: Payment;
    forgiven: boolean;
  }
  interface TabCarried {
    event: "tab";
    payments: Payment[];
  }
  interface EveningOver {
    event: "evening";
    champion: string | null;
    payments: Payment[];
  }
  interface Pass {
    face: string;
    from: string | null;
    to: string | null;
    chips: number;
  }
  interface Turn {
    chips: number[];
    pot: number;
    player: string;
    task: "choose" | "keep" | "roll";
    next: string | null;
    dice: number;
    targets: string[];
    wilds: number;
    prompt: string;
    worth: string;
    hangs: string;
    suspense: number;
    wait: number | null;
    thrown: string;
  }
  interface Overview {
    name: string;
    began: number | null;
    seats: Seat[];
    ring: string[];
    standings: string[];
    host: string | null;
    terms: Terms;
    stake: string;
    earlier_stakes: string[];
    reading: string;
    ante: string;
    summary: string;
    options: Options;
    beat: number;
    keys: [string, string][];
    shortcuts: Record<string, string>;
    begun: boolean;
    played: number;
    carried: number;
    carried_worth: string;
    cash_back: string;
    winner: string | null;
    result: string;
    last_roll: string;
    prize: string;
    verdict: string;
    starter: string | null;
    first: string | null;
    players_missing: number;
    cannot_deal: string | null;
    may_add_bot: boolean;
    no_bot: string | null;
    may_double_up: boolean;
    may_set_terms: boolean;
    locks: Record<string, string>;
    over: boolean;
    champion: string | null;
    owed: Payment[];
    payments: string[];
    settled: boolean;
    has_tab: boolean;
    receipts: Receipt[];
    recorded: number;
    books: number;
    dealt: number;
  }
  interface Seat {
    name: string;
    look: number;
    bot: boolean;
    auto: boolean;
    passes_own: boolean;
    gone: boolean;
    left: string | null;
    right: string | null;
    wins: number;
    net_chips: number;
    net: string;
    dues: (Money | number)[];
    purse: string | null;
    last_purse: string | null;
    may_share: boolean;
    may_hold_purse: boolean;
    notes: string[];
    balance: string;
    payments: number[];
    at_stake: string;
  }
  interface Terms {
    rules: Rules;
    stake: Stake | null;
    first_to: number | null;
    rounds: number | null;
    real_dice: boolean;
    cash: boolean;
    score_only: boolean;
  }
  interface Rules {
    chips: number;
    wild: boolean;
    three_wilds: "pot" | "steal" | "win";
    dot_to_win: boolean;
  }
  interface Stake {
    cents: number;
    sign: string;
    after: boolean;
    spaced: boolean;
    comma: boolean;
  }
  interface Options {
    pace: "automatic" | "quick" | "relaxed" | "steady";
    timer: number;
    locked: boolean;
    odds: boolean;
    numbering: string | null;
  }
  interface Receipt {
    number: number;
    payment: Payment;
    forgiven: boolean;
    said: string;
  }
  interface Chances {
    type: "chances";
    step: number;
    win: number[];
    shown: string[];
    no_winner: number;
    nobody: string;
  }
  interface Advice {
    type: "advice";
    step: number;
    win: Record<string, number>;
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
  interface Forecast {
    type: "forecast";
    round_seconds: [number, number] | null;
    evening_seconds: [number, number] | null;
    lines: string[];
  }
  interface Quote {
    type: "quote";
    name: string;
    owed: Payment[];
    payments: string[];
    recorded: number;
    books: number;
  }
  interface Reading {
    type: "reading";
    stake: string;
    said: string;
  }
  interface Refusal {
    type: "refusal";
    reason: string;
    message: string;
    stale: boolean;
    late: boolean;
    question: string;
    answers: Answer[];
  }
  interface Answer {
    label: string;
    request: Record<string, any>;
  }
  interface Goodbye {
    type: "goodbye";
    reason: string;
    message: string;
    retry: boolean;
  }
  interface Pong {
    type: "pong";
  }
  interface Opened {
    code: number;
  }
  interface Duplicate {
    reason: string;
    message: string;
    code: number | null;
    file_is_ahead: boolean;
  }
  interface StoredTables {
    tables: StoredTable[];
  }
  interface StoredTable {
    code: number;
    at: number;
    name: string;
    players: string[];
    people: number;
  }
  interface HostLink {
    key: string;
    link: string | null;
    qr_code: string[];
  }
  interface History {
    lines: HistoryLine[];
    before: number;
  }
  interface HistoryLine {
    at: number;
    said: string;
  }
  interface AllTime {
    players: Career[];
    evenings: PastEvening[];
    before: number;
  }
  interface Career {
    name: string;
    rounds: number;
    wins: number;
    nets: (Money | number)[];
    net: string;
  }
  interface PastEvening {
    number: number;
    began: number | null;
    rounds: number;
    over: boolean;
    champion: string | null;
  }
  interface Awards {
    awards: Award[];
  }
  interface Award {
    kind: "back_in" | "comeback" | "pot";
    players: string[];
    count: number;
    said: string;
  }
  interface Report {
    type: "report";
    question: string;
    win: number[];
    shown: string[];
    no_winner: number;
    nobody: string;
    best: number[];
    lines: string[];
    histogram: Bar[];
  }
  interface Bar {
    fewest: number;
    most: number;
    share: number;
    rolls: string;
    shown: string;
  }
  interface Problem {
    reason: string;
    message: string;
  }
}
