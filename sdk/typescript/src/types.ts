// Made from the schemas by `make contracts`. Change the shapes under api/, not this file.

export type ServerMessage =
  | RaceMessage
  | GameMessage
  | ProgressMessage
  | BoardMessage
  | LatencyMessage
  | UserMessage
  | PongMessage
  | ErrorMessage;
export type EventMessage =
  | InboxMessage
  | NoticesMessage
  | PlayerMessage
  | RaceMessage
  | ClubMessage
  | SeasonMessage
  | TournamentMessage
  | ChallengeMessage
  | ContestMessage
  | QueueMessage
  | SeriesMessage
  | WatchingMessage
  | OnlineMessage
  | AnalysisMessage
  | UserMessage
  | PongMessage
  | ErrorMessage;

export interface Shapes {
  Admission?: Admission;
  AllowedApp?: AllowedApp;
  AllowedAppList?: AllowedAppList;
  Analysis?: Analysis;
  App?: App;
  AppList?: AppList;
  BestTime?: BestTime;
  Board?: Board;
  Boards?: Boards;
  Bundle?: Bundle;
  BundleMatch?: BundleMatch;
  BundleNight?: BundleNight;
  BundleRecord?: BundleRecord;
  BundleRound?: BundleRound;
  BundleRow?: BundleRow;
  CalendarDay?: CalendarDay;
  Caveat?: Caveat;
  Challenge?: Challenge;
  ChallengeList?: ChallengeList;
  ClearCount?: ClearCount;
  Club?: Club;
  ClubChange?: ClubChange;
  ClubJoin?: ClubJoin;
  ClubList?: ClubList;
  Confirmation?: Confirmation;
  Contest?: Contest;
  Credentials?: Credentials;
  Daily?: Daily;
  DailyCalendar?: DailyCalendar;
  DailyEntry?: DailyEntry;
  DailyResult?: DailyResult;
  DailyReview?: DailyReview;
  Deal?: Deal;
  Directory?: Directory;
  Entry?: Entry;
  ExcusedMove?: ExcusedMove;
  Export?: Export;
  ExportedEntry?: ExportedEntry;
  ExportedMembership?: ExportedMembership;
  ExportedRace?: ExportedRace;
  Fault?: Fault;
  FirstTry?: FirstTry;
  Game?: Game;
  GameChoice?: GameChoice;
  Ghost?: Ghost;
  GhostList?: GhostList;
  GhostRun?: GhostRun;
  GhostSource?: GhostSource;
  HabitCost?: HabitCost;
  Hint?: Hint;
  History?: History;
  IssuedToken?: IssuedToken;
  KeySet?: KeySet;
  Ladder?: Ladder;
  Layout?: Layout;
  Leaderboard?: Leaderboard;
  Leave?: Leave;
  LeaveRace?: LeaveRace;
  ListedUser?: ListedUser;
  Match?: Match;
  Member?: Member;
  MemberCode?: MemberCode;
  MemberList?: MemberList;
  Mistake?: Mistake;
  NewApp?: NewApp;
  NewBot?: NewBot;
  NewChallenge?: NewChallenge;
  NewClub?: NewClub;
  NewContest?: NewContest;
  NewDeal?: NewDeal;
  NewGuest?: NewGuest;
  NewMember?: NewMember;
  NewMove?: NewMove;
  NewOwner?: NewOwner;
  NewPassword?: NewPassword;
  NewPreferences?: NewPreferences;
  NewRace?: NewRace;
  NewReport?: NewReport;
  NewSeason?: NewSeason;
  NewSeries?: NewSeries;
  NewToken?: NewToken;
  NewTournament?: NewTournament;
  NewUser?: NewUser;
  Night?: Night;
  NightChange?: NightChange;
  NightResult?: NightResult;
  Notice?: Notice;
  NoticeAction?: NoticeAction;
  NoticeIds?: NoticeIds;
  NoticeList?: NoticeList;
  OpenBoard?: OpenBoard;
  Opponent?: Opponent;
  OpponentList?: OpponentList;
  OwnDailyResult?: OwnDailyResult;
  OwnEntry?: OwnEntry;
  OwnMistake?: OwnMistake;
  Pairing?: Pairing;
  Par?: Par;
  PasswordCheck?: PasswordCheck;
  Pending?: Pending;
  Player?: Player;
  PlayerProgress?: PlayerProgress;
  Practice?: Practice;
  PracticeSource?: PracticeSource;
  Preferences?: Preferences;
  PrintedCode?: PrintedCode;
  Profile?: Profile;
  ProgressWeek?: ProgressWeek;
  Puzzle?: Puzzle;
  PuzzleAttempt?: PuzzleAttempt;
  PuzzleFailure?: PuzzleFailure;
  PuzzleHistory?: PuzzleHistory;
  PuzzleMoves?: PuzzleMoves;
  Race?: Race;
  RaceList?: RaceList;
  Ranking?: Ranking;
  RatingChange?: RatingChange;
  RatingHistory?: RatingHistory;
  RatingStep?: RatingStep;
  Ready?: Ready;
  Recovery?: Recovery;
  RecoveryCodes?: RecoveryCodes;
  Rename?: Rename;
  Replay?: Replay;
  ReplayPlayer?: ReplayPlayer;
  Report?: Report;
  Review?: Review;
  RoleChange?: RoleChange;
  Round?: Round;
  RoundChoice?: RoundChoice;
  RoundResult?: RoundResult;
  Run?: Run;
  RunList?: RunList;
  Rung?: Rung;
  Season?: Season;
  SeasonChange?: SeasonChange;
  SeasonList?: SeasonList;
  SeasonStanding?: SeasonStanding;
  SeasonSummary?: SeasonSummary;
  Series?: Series;
  SeriesChange?: SeriesChange;
  SeriesList?: SeriesList;
  SeriesName?: SeriesName;
  SeriesNight?: SeriesNight;
  SignIn?: SignIn;
  Signature?: Signature;
  Standing?: Standing;
  Start?: Start;
  Study?: Study;
  Swing?: Swing;
  Token?: Token;
  TokenList?: TokenList;
  Tournament?: Tournament;
  TournamentChange?: TournamentChange;
  TournamentList?: TournamentList;
  TournamentStanding?: TournamentStanding;
  TournamentSummary?: TournamentSummary;
  TurningPoint?: TurningPoint;
  User?: User;
  UserList?: UserList;
  Verdict?: Verdict;
  Problem?: Problem;
  RaceMessage?: RaceMessage;
  GameMessage?: GameMessage;
  ProgressMessage?: ProgressMessage;
  BoardMessage?: BoardMessage;
  LatencyMessage?: LatencyMessage;
  UserMessage?: UserMessage;
  PongMessage?: PongMessage;
  ErrorMessage?: ErrorMessage;
  ServerMessage?: ServerMessage;
  InboxMessage?: InboxMessage;
  NoticesMessage?: NoticesMessage;
  PlayerMessage?: PlayerMessage;
  ClubMessage?: ClubMessage;
  SeasonMessage?: SeasonMessage;
  TournamentMessage?: TournamentMessage;
  ChallengeMessage?: ChallengeMessage;
  ContestMessage?: ContestMessage;
  QueueMessage?: QueueMessage;
  SeriesMessage?: SeriesMessage;
  WatchingMessage?: WatchingMessage;
  OnlineMessage?: OnlineMessage;
  AnalysisMessage?: AnalysisMessage;
  EventMessage?: EventMessage;
}
export interface Admission {
  /**
   * The id of someone in `asking` or `removed`.
   */
  user: string;
}
export interface AllowedApp {
  client_id: string;
  name: string;
  owner: User;
  scopes: ("read" | "play")[];
  /**
   * The latest time.
   */
  allowed_at: string;
}
export interface User {
  id: string;
  /**
   * Text in any script. Escape it wherever you show it.
   */
  name: string;
  guest: boolean;
  /**
   * Label a bot wherever you show its name.
   */
  bot: boolean;
}
export interface AllowedAppList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: AllowedApp[];
}
export interface Analysis {
  seed: string;
  /**
   * With the stock in sight. Null: not sure.
   */
  winnable: boolean | null;
  /**
   * Moves that win.
   */
  line: string[] | null;
  /**
   * By fan.
   */
  bases: {
    [k: string]: "win" | "loss" | "unknown";
  };
  base_cards: {
    [k: string]: string;
  };
  /**
   * By fan: the win rate of a player who cannot see the stock.
   */
  blind_wins: {
    [k: string]: number;
  };
  /**
   * The same, with the base chosen at random.
   */
  blind_win_rate: number;
  players: TurningPoint[];
}
export interface TurningPoint {
  /**
   * Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
   */
  chances: [number, number][];
  /**
   * Up to three that cost 10 points or more, the costliest first.
   */
  mistakes: Mistake[];
  /**
   * The move whose newly turned card cost most, if 10 or more.
   */
  worst_luck: Swing | null;
  /**
   * Moves that cost 10 points or more but were not the player's own choice, the costliest first.
   */
  excused: ExcusedMove[];
  /**
   * The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
   */
  went_back_at: number | null;
  /**
   * The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
   */
  unreviewed: [number, number][];
  user: User;
  /**
   * The last standing move after which a win is proved; 0 for the deal.
   */
  winnable_until: number | null;
  /**
   * The first after which a loss is proved.
   */
  lost_at: number | null;
  /**
   * Whether the last reviewed position can be won, or null if unknown.
   */
  ended_winnable: boolean | null;
  /**
   * `lost_at`, if a win is proved just before it.
   */
  losing_move: number | null;
  /**
   * The first move of a win from `winnable_until`.
   */
  winning_move: string | null;
}
export interface Mistake {
  /**
   * The move's number.
   */
  seq: number;
  /**
   * The chance of winning, in %.
   */
  before: number;
  after: number;
  move: string;
  /**
   * The move that would have kept the chance at `before`.
   */
  better: string;
  /**
   * The chance after each legal move.
   */
  options: {
    [k: string]: number;
  };
}
export interface Swing {
  /**
   * The move's number.
   */
  seq: number;
  /**
   * The chance of winning, in %.
   */
  before: number;
  after: number;
}
export interface ExcusedMove {
  /**
   * The move's number.
   */
  seq: number;
  /**
   * The chance of winning, in %.
   */
  before: number;
  after: number;
  /**
   * A hint named it, or a practice game copied it from another game.
   */
  reason: "hint" | "copied";
}
export interface App {
  /**
   * It is no secret, and an app has none.
   */
  client_id: string;
  name: string;
  redirect_uris: string[];
  created_at: string;
}
export interface AppList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: App[];
}
export interface BestTime {
  race: string;
  variant: "duchess" | "demon";
  at: string;
  best_ms: number;
}
export interface Board {
  /**
   * A rank. Null until it is chosen.
   */
  base: string | null;
  /**
   * Four fans; in Demon one pile, with null for each hidden card.
   */
  reserve: (string | null)[][];
  /**
   * Each pile bottom card first.
   */
  tableau: string[][];
  /**
   * Four piles, in the order that they were started.
   */
  foundations: string[][];
  /**
   * The top three at most, top last.
   */
  waste: string[];
  waste_count: number;
  stock_count: number;
  /**
   * Null in Demon, which has no limit.
   */
  redeals_left: number | null;
}
export interface Boards {
  /**
   * At the deal, and after each move.
   */
  boards: Board[];
}
export interface Bundle {
  kind: "season" | "knockout" | "arena";
  id: string;
  name: string;
  status: string;
  best_of: number | null;
  /**
   * A knockout's are in order of seed.
   */
  players: User[];
  /**
   * Those who are left off the table.
   */
  excluded: string[];
  matches?: BundleMatch[];
  standings: BundleRow[];
  format: "duchess-bundle/1";
  made_at: string;
  nights?: BundleNight[];
  final?: BundleRecord | null;
  /**
   * Over everything but `replays`, which have their own.
   */
  signature: Signature;
  replays: Replay[];
}
export interface BundleMatch {
  round: number;
  position: number;
  players: string[];
  races: string[];
  winner: string | null;
  walkover: boolean;
}
export interface BundleRow {
  place: number;
  /**
   * The id of one of `players`.
   */
  user: string;
  points: number;
}
export interface BundleNight {
  number: number;
  /**
   * Those who were taken off its standings.
   */
  removed: string[];
  /**
   * Without the void ones.
   */
  rounds: BundleRound[];
}
export interface BundleRound {
  race: string;
  /**
   * How many were left out because they were not ready.
   */
  absent: number;
}
export interface BundleRecord {
  kind: "season" | "knockout" | "arena";
  id: string;
  name: string;
  status: string;
  best_of: number | null;
  /**
   * A knockout's are in order of seed.
   */
  players: User[];
  /**
   * Those who are left off the table.
   */
  excluded: string[];
  matches?: BundleMatch[];
  standings: BundleRow[];
}
export interface Signature {
  /**
   * The id of a key at `/api/v1/keys`.
   */
  kid: string;
  /**
   * Base64url, over the RFC 8785 form of the rest of the replay.
   */
  ed25519: string;
}
export interface Replay {
  /**
   * Present if its one player took a hint.
   */
  hinted?: boolean;
  /**
   * Present if the site was down while it was under way.
   */
  interrupted?: boolean;
  /**
   * Present if a backup's deal may have been revealed before it.
   */
  restored?: boolean;
  /**
   * Spectators could see the cards.
   */
  open_boards?: boolean;
  time_limit_s: number;
  grace_s: number;
  undo: "full" | "safe" | "off";
  /**
   * Whether the deal was sealed when the race was made.
   */
  sealed: boolean;
  rated: boolean;
  starts_at: string | null;
  /**
   * From the start. Null until the finish.
   */
  ended_ms: number | null;
  /**
   * `duchess-replay/1`
   */
  format: string;
  /**
   * The id of the race, or of the contest.
   */
  race: string;
  /**
   * Present if it is of a whole contest.
   */
  contest?: string;
  variant: "duchess" | "demon";
  seed: string;
  commitment: string;
  players: ReplayPlayer[];
  signature: Signature;
  /**
   * If it is on a daily deal.
   */
  daily?: string | null;
  /**
   * The game that it is against.
   */
  ghost?: GhostSource | null;
  /**
   * Where its first moves are from.
   */
  practice?: PracticeSource | null;
}
export interface ReplayPlayer {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * Each a move and its time in ms.
   */
  moves: [string, number][];
  /**
   * In a contest: the id of this game's own race.
   */
  race?: string;
  /**
   * In a contest: when this game began.
   */
  starts_at?: string;
}
export interface GhostSource {
  race: string;
  user: string;
}
export interface PracticeSource {
  race: string;
  user: string;
  seq: number;
}
export interface CalendarDay {
  day: string;
  /**
   * Your game of that day's deal, with no `place`.
   */
  mine: DailyResult | null;
  /**
   * Whether that game was a late try.
   */
  late: boolean;
}
export interface DailyResult {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * In the table. Null if not listed there.
   */
  place: number | null;
  race: string;
}
export interface Caveat {
  code: "void" | "copied_moves" | "hints" | "ghost" | "interrupted" | "restored" | "open_deal" | "open_boards";
  /**
   * A few words to show beside it.
   */
  label: string;
  /**
   * The same in a sentence.
   */
  detail: string;
}
export interface Challenge {
  from: User;
  countdown_s: number;
  time_limit_s: number;
  grace_s: number;
  idle_s: number;
  undo: "full" | "safe" | "off";
  public: boolean;
  open_boards: boolean;
  id: string;
  /**
   * Its page, which only its two players can open.
   */
  url: string;
  to: User;
  status: "open" | "accepted" | "declined" | "withdrawn" | "expired";
  rated: boolean;
  /**
   * The race's id, once it is accepted.
   */
  race: string | null;
  created_at: string;
  expires_at: string;
  variant: "duchess" | "demon";
  /**
   * Null for a sealed deal.
   */
  seed: string | null;
  winnable: boolean;
  difficulty: "easy" | "medium" | "hard" | null;
}
export interface ChallengeList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Challenge[];
}
export interface ClearCount {
  games: number;
  cleared: number;
}
export interface Club {
  id: string;
  /**
   * The club's page.
   */
  url: string;
  name: string;
  time_zone: string;
  listed: boolean;
  /**
   * The id of the organiser who can hand it over.
   */
  owner: string;
  announcement: string;
  members: number;
  created_at: string;
  /**
   * Yours.
   */
  role?: "organiser" | "member" | null;
  /**
   * Only organisers see it.
   */
  invite?: string | null;
  /**
   * The link to send.
   */
  invite_url?: string | null;
}
export interface ClubChange {
  name?: string;
  /**
   * Nights that are already planned do not move.
   */
  time_zone?: string;
  /**
   * Whether anyone may find it, see its races and join it.
   */
  listed?: boolean;
  /**
   * Up to 300 characters. Blank unpins it.
   */
  announcement?: string;
}
export interface ClubJoin {
  /**
   * A listed club needs none.
   */
  invite?: string | null;
}
export interface ClubList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Club[];
}
export interface Confirmation {
  /**
   * A guest has none.
   */
  password?: string;
}
export interface Contest {
  countdown_s: number;
  time_limit_s: number;
  grace_s: number;
  idle_s: number;
  undo: "full" | "safe" | "off";
  public: boolean;
  open_boards: boolean;
  id: string;
  /**
   * The contest's page: the link to send.
   */
  url: string;
  name: string;
  /**
   * A user's id.
   */
  host: string;
  status: "open" | "finished";
  seats: number;
  /**
   * The host's id, while their seat is kept.
   */
  held_for: string[];
  deal: Deal;
  created_at: string;
  closes_at: string;
  finished_at: string | null;
  /**
   * In order of entering. Places come with the finish.
   */
  entries: Entry[];
}
export interface Deal {
  id: string;
  variant: "duchess" | "demon";
  sealed: boolean;
  /**
   * The hex SHA-256 of `duchess-race/1:VARIANT:SEED`.
   */
  commitment: string;
  /**
   * Null while sealed, and in a race until it starts.
   */
  seed: string | null;
  /**
   * True if it was asked to be, else null.
   */
  winnable: boolean | null;
  /**
   * If one was asked for.
   */
  difficulty: "easy" | "medium" | "hard" | null;
  layout: Layout | null;
}
export interface Layout {
  /**
   * Each pile bottom card first.
   */
  reserve: string[][];
  /**
   * Each pile bottom card first.
   */
  tableau: string[][];
  /**
   * First drawn first.
   */
  stock: string[];
  /**
   * Demon's base card.
   */
  foundation?: string[];
}
export interface Entry {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * Once the race has finished: why this result is out of ratings and tables.
   */
  held: "pace" | "moderator" | null;
  ready: boolean;
  /**
   * The number of moves accepted.
   */
  seq: number;
  /**
   * Cards on the foundations now.
   */
  score: number;
  /**
   * Cards that are in neither the reserve, the stock nor the waste. 0 in the lobby.
   */
  cards_out: number;
  /**
   * Cards in the fans, or Demon's reserve. 0 in the lobby.
   */
  reserve_left: number;
  /**
   * The id of the solo race in which it is played.
   */
  race: string;
  /**
   * Through the stock, from 1.
   */
  pass: number;
}
export interface Credentials {
  /**
   * What the token may do. Without them, everything.
   *
   * @minItems 1
   * @maxItems 3
   */
  scopes?:
    | ["read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account", "read" | "play" | "account"]
    | null;
  name: string;
  password: string;
}
export interface Daily {
  /**
   * The URL of the next page.
   */
  next: string | null;
  day: string;
  /**
   * The last moment to start.
   */
  ends_at: string;
  /**
   * While it is, replays and analyses are `not_finished`.
   */
  sealed: boolean;
  /**
   * Null until the bots have played the deal.
   */
  par: Par[] | null;
  /**
   * How many the table lists.
   */
  players: number;
  /**
   * Your days in a row, up to today or yesterday.
   */
  streak: number;
  mine: OwnDailyResult | null;
  /**
   * The id of your race of the day before, if it is still running.
   */
  unfinished: string | null;
  /**
   * People's accounts only, best first.
   */
  results: DailyResult[];
}
export interface Par {
  /**
   * The house bot's.
   */
  level: number;
  status: "won" | "stopped";
  best: number;
  /**
   * At the bot's average pace.
   */
  best_ms: number;
}
export interface OwnDailyResult {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * In the table. Null if not listed there.
   */
  place: number | null;
  race: string;
  /**
   * Once the race has finished: why this result is out of ratings and tables.
   */
  held: "pace" | "moderator" | null;
  /**
   * Once finished: text that gives away no card.
   */
  share: string | null;
}
export interface DailyCalendar {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: CalendarDay[];
}
export interface DailyEntry {
  /**
   * YYYY-MM-DD. Today if absent, or one of the last 60 days for a late try.
   */
  day?: string | null;
}
export interface DailyReview {
  /**
   * Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
   */
  chances: [number, number][];
  /**
   * Up to three that cost 10 points or more, the costliest first.
   */
  mistakes: Mistake[];
  /**
   * The move whose newly turned card cost most, if 10 or more.
   */
  worst_luck: Swing | null;
  /**
   * Moves that cost 10 points or more but were not the player's own choice, the costliest first.
   */
  excused: ExcusedMove[];
  /**
   * The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
   */
  went_back_at: number | null;
  /**
   * The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
   */
  unreviewed: [number, number][];
  moves: string[];
  /**
   * As you saw them: at the deal, and after each move.
   */
  boards: Board[];
}
export interface Directory {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: ListedUser[];
}
export interface ListedUser {
  id: string;
  /**
   * Text in any script. Escape it wherever you show it.
   */
  name: string;
  guest: boolean;
  /**
   * Label a bot wherever you show its name.
   */
  bot: boolean;
  /**
   * Whether they have an event socket open, and let it show.
   */
  online: boolean;
  takes_challenges: boolean;
}
export interface Export {
  user: User;
  created_at: string;
  tokens: Token[];
  apps: App[];
  allowed_apps: AllowedApp[];
  notices: Notice[];
  /**
   * Those that you made.
   */
  reports: Report[];
  ranking: Ranking | null;
  blocks: User[];
  preferences: Preferences;
  races: ExportedRace[];
  clubs: ExportedMembership[];
  hosted_seasons: SeriesName[];
  hosted_tournaments: SeriesName[];
  tournament_entries: ExportedEntry[];
  /**
   * The latest 5,000. Each is kept for a week.
   */
  challenges: Challenge[];
  hosted_contests: SeriesName[];
  hosted_series: SeriesName[];
  progress: PlayerProgress;
  studies: Study[];
  puzzles: PuzzleHistory;
}
export interface Token {
  id: string;
  name: string;
  scopes: ("read" | "play" | "account" | "overlay")[];
  created_at: string;
}
export interface Notice {
  id: string;
  kind:
    | "ban"
    | "challenge_declined"
    | "challenge_missed"
    | "challenge_unanswered"
    | "challenge_withdrawn"
    | "cheating_ban"
    | "club_announcement"
    | "club_codes_ended"
    | "club_member"
    | "club_organiser"
    | "club_owner"
    | "club_removed"
    | "contest_finished"
    | "contest_placed"
    | "contest_postponed"
    | "contest_seat_freed"
    | "dismissal"
    | "hide_lobby"
    | "hold"
    | "lift_ban"
    | "name_marked"
    | "night_cancelled"
    | "night_moved"
    | "night_open"
    | "race_cancelled"
    | "race_finished"
    | "race_missed"
    | "race_paused"
    | "race_postponed"
    | "race_ready"
    | "race_removed"
    | "race_rescheduled"
    | "race_unrated"
    | "race_unscheduled"
    | "refund"
    | "release"
    | "rename"
    | "retitle"
    | "season_planned"
    | "season_stopped"
    | "series_admitted"
    | "series_asking"
    | "series_finished"
    | "series_refused"
    | "series_removed"
    | "series_stopped"
    | "series_void"
    | "series_void_for_good"
    | "tournament_absent"
    | "tournament_cancelled"
    | "tournament_finished"
    | "tournament_no_seat"
    | "tournament_paused"
    | "tournament_rescheduled"
    | "tournament_seat"
    | "tournament_unscheduled"
    | "tournament_walkover"
    | "warning";
  /**
   * What has happened, to show to the user.
   */
  message: string;
  /**
   * The time that it gives, to show beside it.
   */
  at: string | null;
  race: string | null;
  /**
   * The path of the page that the notice leads to.
   */
  path: string | null;
  /**
   * For a link to that page.
   */
  label: string;
  /**
   * What it asks the user to decide.
   */
  actions: NoticeAction[];
  /**
   * The ids of things whose own pages say the same.
   */
  shown_by: string[];
  read: boolean;
  created_at: string;
}
export interface NoticeAction {
  label: string;
  /**
   * Under `/api/v1`. To act, POST `body` to it.
   */
  route: string;
  body: {
    [k: string]: string;
  };
  /**
   * Whether the notice's page is the place to be afterwards.
   */
  opens_page: boolean;
}
export interface Report {
  id: string;
  /**
   * The id of who was reported.
   */
  user: string;
  reason: "cheating" | "name" | "other";
  race: string | null;
  note: string;
  created_at: string;
}
export interface Ranking {
  place: number;
  user: User;
  rating: number;
  /**
   * Those that have counted.
   */
  races: number;
  /**
   * Until 10 races have counted.
   */
  provisional: boolean;
  /**
   * A house bot's. Its rating is fixed.
   */
  house_level: number | null;
}
export interface Preferences {
  takes_challenges: boolean;
  appears_offline: boolean;
  /**
   * If null, `Accept-Language` chooses.
   */
  language: string | null;
}
export interface ExportedRace {
  /**
   * Present if its one player took a hint.
   */
  hinted?: boolean;
  /**
   * Present if the site was down while it was under way.
   */
  interrupted?: boolean;
  /**
   * Present if a backup's deal may have been revealed before it.
   */
  restored?: boolean;
  /**
   * Spectators could see the cards.
   */
  open_boards?: boolean;
  time_limit_s: number;
  grace_s: number;
  undo: "full" | "safe" | "off";
  /**
   * Whether the deal was sealed when the race was made.
   */
  sealed: boolean;
  rated: boolean;
  starts_at: string | null;
  /**
   * From the start. Null until the finish.
   */
  ended_ms: number | null;
  id: string;
  /**
   * The race's page: the link to send to a friend.
   */
  url: string;
  /**
   * standard, quick, challenge, rematch, series, daily, late_daily, contest, ghost, practice or untimed. More may be added.
   */
  kind: string;
  status: "waiting" | "countdown" | "running" | "finished" | "cancelled";
  /**
   * Rises with each change but an ordinary move.
   */
  version: number;
  /**
   * A user's id.
   */
  host: string;
  deal: Deal;
  seats: number;
  countdown_s: number;
  idle_s: number;
  public: boolean;
  /**
   * Ids of those removed by the host, or by a ban.
   */
  removed: string[];
  /**
   * What qualifies the result. Show them wherever you show it.
   */
  caveats: Caveat[];
  /**
   * The ids of invited players whose seats are kept.
   */
  held_for: string[];
  /**
   * Empty unless it finished and counted.
   */
  rating_changes: RatingChange[];
  created_at: string;
  /**
   * When its countdown begins, with whoever is ready.
   */
  scheduled_at: string | null;
  /**
   * While waiting: when it is cancelled.
   */
  expires_at: string | null;
  /**
   * The time since `starts_at` that its clock has not counted, as in an outage. It is negative if the server's date has been set back.
   */
  paused_ms: number;
  /**
   * After an outage, a solo race's clock stands still until the next move.
   */
  paused: boolean;
  /**
   * The deadline. A win may bring it forward, and an outage puts it off.
   */
  ends_at: string | null;
  /**
   * Once a person's game has ended: when the race ends if nobody moves. Each move puts it off until `idle_s` later, with no new `version`.
   */
  idle_ends_at: string | null;
  /**
   * Only house bots are playing, so `finish` can skip.
   */
  only_bots_left: boolean;
  /**
   * In a race of two: the id of a player whose game has ended, and who may now see the other's board.
   */
  may_watch: string[];
  server_time: string;
  /**
   * In order of joining.
   */
  players: Player[];
  replay?: Replay;
  /**
   * The id of the tournament that it is in.
   */
  tournament: string | null;
  /**
   * The id of the contest that it is a game in.
   */
  contest: string | null;
  /**
   * Whether the queue paired its players.
   */
  quick: boolean;
  /**
   * A rematch is never rated.
   */
  is_rematch: boolean;
  /**
   * The new race's id, once one is offered.
   */
  rematch: string | null;
  /**
   * By user id: the running score over rematches.
   */
  wins: {
    [k: string]: number;
  };
  /**
   * Those in `wins` who have no seat here.
   */
  earlier_players: User[];
  /**
   * The id of the series that it is a round of.
   */
  series: string | null;
  /**
   * Whether it is a round that its series' host has voided.
   */
  void: boolean;
  /**
   * If it is on a daily deal.
   */
  daily?: string | null;
  /**
   * The game that it is against.
   */
  ghost?: GhostSource | null;
  /**
   * Where its first moves are from.
   */
  practice?: PracticeSource | null;
}
export interface RatingChange {
  /**
   * A player's id.
   */
  user: string;
  before: number;
  after: number;
}
export interface Player {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * Once the race has finished: why this result is out of ratings and tables.
   */
  held: "pace" | "moderator" | null;
  ready: boolean;
  /**
   * The number of moves accepted.
   */
  seq: number;
  /**
   * Cards on the foundations now.
   */
  score: number;
  /**
   * Cards that are in neither the reserve, the stock nor the waste. 0 in the lobby.
   */
  cards_out: number;
  /**
   * Cards in the fans, or Demon's reserve. 0 in the lobby.
   */
  reserve_left: number;
  /**
   * Through the stock, from 1.
   */
  pass: number;
}
export interface ExportedMembership {
  id: string;
  name: string;
  role: "organiser" | "member" | "removed";
  joined_at: string;
  /**
   * If you wrote the one that is pinned.
   */
  announcement: string;
}
export interface SeriesName {
  id: string;
  name: string;
}
export interface ExportedEntry {
  tournament: string;
  status: "playing" | "paused" | "left" | "removed";
  seed: number | null;
  points: number;
}
export interface PlayerProgress {
  /**
   * The last 26 in which you played, or all in an export. Oldest first.
   */
  weeks: ProgressWeek[];
  /**
   * As on your profile.
   */
  bests: BestTime[];
  ladder: Ladder;
  puzzle_rating: number | null;
  /**
   * The costliest first. Empty below 10 studied games.
   */
  habits: HabitCost[];
  /**
   * How many games `habits` is from: 30 at most.
   */
  games_studied: number;
  /**
   * How many are waiting for the solver.
   */
  games_to_study: number;
}
export interface ProgressWeek {
  games: number;
  cleared: number;
  /**
   * A Monday, by UTC.
   */
  start: string;
  /**
   * Of timed wins at Duchess on sealed deals.
   */
  median_ms: number | null;
  /**
   * The points of win chance that mistakes cost, in studied games.
   */
  points_per_game: number | null;
  /**
   * Of the studied games.
   */
  by_difficulty: {
    [k: string]: ClearCount;
  };
}
export interface Ladder {
  /**
   * Your practice rating, once you have raced.
   */
  rating: number | null;
  provisional: boolean;
  /**
   * The level to beat next, or null at the top.
   */
  next: number | null;
  rungs: Rung[];
}
export interface Rung {
  level: number;
  /**
   * The house bot's, which never changes.
   */
  rating: number;
  races: number;
  wins: number;
}
export interface HabitCost {
  habit: "base" | "fans" | "spaces" | "redeal";
  /**
   * How many of the studied games it cost points in.
   */
  games: number;
  points_per_game: number;
}
export interface Study {
  race: string;
  difficulty: string;
  /**
   * What its mistakes cost, by habit.
   */
  points: {
    [k: string]: number;
  };
}
export interface PuzzleHistory {
  rating: number | null;
  first_tries: FirstTry[];
  own_mistakes: OwnMistake[];
}
export interface FirstTry {
  puzzle: string;
  solved: boolean;
}
export interface OwnMistake {
  puzzle: string;
  race: string;
  /**
   * Null once you have got it right.
   */
  due_at: string | null;
}
export interface Fault {
  code: string;
  /**
   * Counted from 0.
   */
  player: number | null;
  seq: number | null;
  detail: string;
}
export interface Game {
  /**
   * The number of moves accepted. Your next is one more.
   */
  seq: number;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * Board moves: not undo, restart or stop.
   */
  legal: string[];
  /**
   * Foundation moves that can go in a row.
   */
  sweep: string[];
  can_undo: boolean;
  can_restart: boolean;
  board: Board;
}
export interface GameChoice {
  /**
   * A finished race's id.
   */
  race: string;
  /**
   * The id of one of its players.
   */
  user: string;
}
export interface Ghost {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * The id of the race that it was played in.
   */
  race: string;
  /**
   * Whether its first moves were copied, at time 0.
   */
  practice: boolean;
  /**
   * What qualifies the result. Show them wherever you show it.
   */
  caveats: Caveat[];
}
export interface GhostList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Ghost[];
}
export interface GhostRun {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * The id of the race that it was played in.
   */
  race: string;
  /**
   * Whether its first moves were copied, at time 0.
   */
  practice: boolean;
  /**
   * What qualifies the result. Show them wherever you show it.
   */
  caveats: Caveat[];
  /**
   * When its game ended.
   */
  ended_ms: number;
  /**
   * Each a time in ms, and the score from then on.
   */
  progress: [number, number][];
  /**
   * Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.
   */
  counts: number[][];
}
export interface Hint {
  /**
   * The `seq` of the Game that the hint is for.
   */
  seq: number;
  /**
   * Null: not sure.
   */
  winnable: boolean | null;
  /**
   * Null unless a win was found.
   */
  move: string | null;
}
export interface History {
  moves: string[];
  /**
   * At the deal, and after each move.
   */
  games: Game[];
}
export interface IssuedToken {
  id: string;
  name: string;
  scopes: ("read" | "play" | "account" | "overlay")[];
  created_at: string;
  /**
   * The secret. It is shown once.
   */
  token: string;
}
export interface KeySet {
  /**
   * Ed25519 JWKs.
   */
  keys: {
    [k: string]: string;
  }[];
}
export interface Leaderboard {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Ranking[];
}
export interface Leave {
  /**
   * For the host: whom to remove.
   */
  user?: string | null;
}
export interface LeaveRace {
  /**
   * For the host: whom to remove.
   */
  user?: string | null;
  /**
   * For the host: give up your seat alone.
   */
  stay_host?: boolean;
}
export interface Match {
  /**
   * From 1. In an arena, it counts the times that it has paired.
   */
  round: number;
  /**
   * From 1, from the top of the bracket.
   */
  position: number;
  /**
   * User ids. A bye has one.
   */
  players: string[];
  /**
   * The last may be waiting or under way.
   */
  races: string[];
  /**
   * The races won by each of `players`.
   */
  wins: number[];
  winner: string | null;
  outcome: "played" | "bye" | "walkover" | "missed" | null;
}
export interface Member {
  user: User;
  role: "organiser" | "member" | "removed";
  joined_at: string;
  /**
   * Whether an organiser made them, and can renew their code.
   */
  has_code: boolean;
}
export interface MemberCode {
  user: User;
  /**
   * It signs them in until it is renewed. It is shown once.
   */
  code: string;
}
export interface MemberList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Member[];
}
export interface NewApp {
  /**
   * 1 to 60 characters. Users are shown it when the app asks.
   */
  name: string;
  /**
   * 1 to 10 exact addresses to send users back to.
   *
   * @maxItems 100
   */
  redirect_uris: string[];
}
export interface NewBot {
  level: number;
}
export interface NewChallenge {
  variant?: "duchess" | "demon";
  /**
   * Without one, the deal is sealed.
   */
  seed?: string | number | null;
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left to others after the first win.
   */
  grace_s?: number;
  /**
   * Once a person's game has ended, the race finishes if nobody moves for this long.
   */
  idle_s?: number;
  /**
   * `full`, or if rated `safe`.
   */
  undo?: "full" | "safe" | "off";
  /**
   * Whether it is listed, or reached by link only.
   */
  public?: boolean;
  /**
   * A user's id.
   */
  to: string;
  /**
   * Between two accounts. It is public and sealed, with safe undo.
   */
  rated?: boolean;
}
export interface NewClub {
  /**
   * Up to 60 characters.
   */
  name: string;
  /**
   * An IANA name. Its seasons keep their hour on this zone's clocks.
   */
  time_zone: string;
  /**
   * Whether anyone may find it, see its races and join it.
   */
  listed?: boolean;
}
export interface NewContest {
  variant?: "duchess" | "demon";
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * Keep one of the seats for yourself.
   */
  play?: boolean;
  /**
   * One seat is a solo game.
   */
  seats?: number;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left to others after the first win.
   */
  grace_s?: number;
  /**
   * Once a person's game has ended, the race finishes if nobody moves for this long.
   */
  idle_s?: number;
  undo?: "full" | "safe" | "off";
  /**
   * Whether it is listed, or reached by link only.
   */
  public?: boolean;
  /**
   * Within 30 days, with a zone. No game begins after it.
   */
  closes_at: string;
  /**
   * Up to 60 characters.
   */
  name?: string | null;
}
export interface NewDeal {
  variant?: "duchess" | "demon";
  /**
   * Without one, the deal is sealed.
   */
  seed?: string | number | null;
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
}
export interface NewGuest {
  /**
   * What the token may do. Without them, everything.
   *
   * @minItems 1
   * @maxItems 3
   */
  scopes?:
    | ["read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account", "read" | "play" | "account"]
    | null;
  /**
   * On a site that is by invitation: an invitation's link or code, or a club's.
   */
  invite?: string | null;
  /**
   * 1 to 24 characters, or we pick one.
   */
  name?: string | null;
}
export interface NewMember {
  name: string;
}
export interface NewMove {
  /**
   * One more than the game's.
   */
  seq: number;
  /**
   * From `legal`, or `undo`, `restart` or `stop`.
   */
  move: string;
}
export interface NewOwner {
  /**
   * A member's id.
   */
  user: string;
}
export interface NewPassword {
  password: string;
  new_password: string;
}
export interface NewPreferences {
  takes_challenges?: boolean;
  /**
   * Your public races are still listed.
   */
  appears_offline?: boolean;
  /**
   * A code such as `es`, or null to follow `Accept-Language`.
   */
  language?: string | null;
}
export interface NewRace {
  variant?: "duchess" | "demon";
  /**
   * Without one, the deal is sealed.
   */
  seed?: string | number | null;
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * Whether the host takes a seat.
   */
  play?: boolean;
  /**
   * One seat is a solo game.
   */
  seats?: number;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left to others after the first win.
   */
  grace_s?: number;
  /**
   * Once a person's game has ended, the race finishes if nobody moves for this long.
   */
  idle_s?: number;
  undo?: "full" | "safe" | "off";
  /**
   * Whether it is listed, or reached by link only.
   */
  public?: boolean;
  /**
   * Within 90 days, with a zone. The countdown begins then, with whoever is ready.
   */
  scheduled_at?: string | null;
  /**
   * An id, in place of variant and seed.
   */
  deal?: string | null;
  /**
   * Makes it a solo race against that game, by default under the same `undo` and `time_limit_s`.
   */
  ghost?: GameChoice | null;
  /**
   * Makes it a solo race on that deal.
   */
  practice?: Practice | null;
}
export interface Practice {
  /**
   * A finished race's id.
   */
  race: string;
  /**
   * The id of one of its players.
   */
  user: string;
  /**
   * How many of their moves to copy, at time 0.
   */
  seq: number;
}
export interface NewReport {
  /**
   * The id of whom you are reporting.
   */
  user: string;
  reason: "cheating" | "name" | "other";
  /**
   * The id of a race that they were in.
   */
  race?: string | null;
  /**
   * Up to 1,000 characters.
   */
  note?: string | null;
}
export interface NewSeason {
  variant?: "duchess" | "demon";
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * How many can play in one night.
   */
  seats?: number;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left after the first win, within the limit.
   */
  grace_s?: number;
  /**
   * Once a game has ended, how long it waits for a move.
   */
  idle_s?: number;
  undo?: "full" | "safe" | "off";
  /**
   * Up to 60 characters.
   */
  name?: string | null;
  /**
   * The first night, on the club's clocks. The rest keep its hour.
   */
  first_at: string;
  nights: number;
  every_weeks?: number;
  /**
   * How many of each member's nights count. If null, all do.
   */
  best_of?: number | null;
  /**
   * In each night.
   */
  rounds: number;
  /**
   * The next round starts after this long, or once all are ready. If null, an organiser starts it.
   */
  break_s?: number | null;
  /**
   * Plan a knockout for this many from the top of the table, after the last night.
   */
  final_size?: number | null;
  /**
   * 1, 3 or 5: the races of each match in the final.
   */
  final_best_of?: number;
}
export interface NewSeries {
  variant?: "duchess" | "demon";
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * Whether the host takes a seat.
   */
  play?: boolean;
  /**
   * One seat is a solo game.
   */
  seats?: number;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left to others after the first win.
   */
  grace_s?: number;
  /**
   * Once a person's game has ended, the race finishes if nobody moves for this long.
   */
  idle_s?: number;
  undo?: "full" | "safe" | "off";
  /**
   * Whether it is listed, or reached by link only.
   */
  public?: boolean;
  /**
   * Within 90 days, with a zone. The countdown begins then, with whoever is ready.
   */
  scheduled_at?: string | null;
  rounds: number;
  /**
   * Up to 60 characters.
   */
  name?: string | null;
  /**
   * Finish once the leader cannot be caught, as in a best of three.
   */
  end_early?: boolean;
}
export interface NewToken {
  /**
   * 1 to 60 characters, to know it by.
   */
  name: string;
  /**
   * @minItems 1
   * @maxItems 2
   */
  scopes: ["read" | "play" | "overlay"] | ["read" | "play" | "overlay", "read" | "play" | "overlay"];
}
export interface NewTournament {
  variant?: "duchess" | "demon";
  /**
   * Ask for a sealed deal that the solver has won.
   */
  winnable?: boolean;
  /**
   * Implies `winnable`.
   */
  difficulty?: "easy" | "medium" | "hard" | null;
  /**
   * Show spectators the cards. Such a race is never rated.
   */
  open_boards?: boolean;
  /**
   * From everyone being ready to the start.
   */
  countdown_s?: number;
  /**
   * From the start to the deadline.
   */
  time_limit_s?: number;
  /**
   * The time left to others after the first win.
   */
  grace_s?: number;
  /**
   * Once a person's game has ended, the race finishes if nobody moves for this long.
   */
  idle_s?: number;
  undo?: "full" | "safe" | "off";
  /**
   * Whether it is listed. A club's follows the club.
   */
  public?: boolean;
  format: "knockout" | "arena";
  /**
   * Up to 60 characters.
   */
  name?: string | null;
  /**
   * The id of a club that you organise.
   */
  club?: string | null;
  /**
   * Whether an arena is for declared bots alone.
   */
  bots?: boolean;
  /**
   * Its start, with a zone, within 366 days.
   */
  scheduled_at?: string | null;
  /**
   * How long to be ready for a race: by default 180 in a knockout, 30 in an arena.
   */
  ready_s?: number;
  /**
   * 1, 3 or 5: the races of a knockout's match.
   */
  best_of?: number;
  /**
   * A knockout's user ids, best seed first. Nobody else can then join.
   *
   * @maxItems 128
   */
  entrants?: string[] | null;
  /**
   * Take a knockout's entrants from this table.
   */
  season?: string | null;
  /**
   * How many, with `season`.
   */
  top?: number;
  /**
   * An arena's length.
   */
  minutes?: number | null;
}
export interface NewUser {
  /**
   * What the token may do. Without them, everything.
   *
   * @minItems 1
   * @maxItems 3
   */
  scopes?:
    | ["read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account"]
    | ["read" | "play" | "account", "read" | "play" | "account", "read" | "play" | "account"]
    | null;
  name: string;
  password: string;
  /**
   * On a site that is by invitation: an invitation's link or code, or a club's.
   */
  invite?: string | null;
  bot?: boolean;
}
export interface Night {
  number: number;
  /**
   * When its first round starts. It opens 15 min before.
   */
  scheduled_at: string;
  status: "scheduled" | "open" | "finished" | "unattended" | "cancelled";
  /**
   * The id of its series, once it has opened.
   */
  series: string | null;
}
export interface NightChange {
  /**
   * A new time on the club's clocks, until it has begun.
   */
  at?: string;
  /**
   * A cancelled night counts for nothing.
   */
  cancelled?: boolean;
}
export interface NightResult {
  number: number;
  /**
   * Their points in that night's series.
   */
  points: number;
  /**
   * Whether it is among their best.
   */
  counts: boolean;
}
export interface NoticeIds {
  /**
   * @maxItems 100
   */
  ids: string[];
}
export interface NoticeList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Notice[];
}
export interface OpenBoard {
  /**
   * A player's id.
   */
  user: string;
  seq: number;
  board: Board;
}
export interface Opponent {
  user: User;
  /**
   * Races finished ahead of this opponent.
   */
  wins: number;
  losses: number;
  ties: number;
}
export interface OpponentList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Opponent[];
}
export interface OwnEntry {
  tournament: string;
  /**
   * The tournament's.
   */
  status: "waiting" | "running" | "finished" | "cancelled";
  state: "none" | "waiting" | "paired" | "paused" | "out" | "left" | "removed";
  /**
   * Your race that is waiting or under way.
   */
  race: string | null;
  /**
   * While that race is waiting.
   */
  ready_by: string | null;
  opponent: User | null;
  /**
   * Your latest in a knockout.
   */
  match: Match | null;
  place: number | null;
  points: number;
  streak: number;
  /**
   * Whether you have its host's powers.
   */
  may_manage: boolean;
}
export interface Pairing {
  /**
   * Your race's id. Null while you have none.
   */
  race: string | null;
  /**
   * After you call off or miss a match: until you are paired again.
   */
  sits_out_s?: number;
}
export interface PasswordCheck {
  password: string;
}
export interface Pending {
  status: "pending";
  /**
   * The reviews that are done, in the order of players.
   */
  reviews: Review[];
}
export interface Review {
  /**
   * Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
   */
  chances: [number, number][];
  /**
   * Up to three that cost 10 points or more, the costliest first.
   */
  mistakes: Mistake[];
  /**
   * The move whose newly turned card cost most, if 10 or more.
   */
  worst_luck: Swing | null;
  /**
   * Moves that cost 10 points or more but were not the player's own choice, the costliest first.
   */
  excused: ExcusedMove[];
  /**
   * The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
   */
  went_back_at: number | null;
  /**
   * The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
   */
  unreviewed: [number, number][];
}
export interface PrintedCode {
  /**
   * Case, spaces and hyphens do not matter.
   */
  code: string;
}
export interface Profile {
  user: User;
  created_at: string;
  banned: boolean;
  /**
   * Null until a race has counted.
   */
  ranking: Ranking | null;
  /**
   * Daily deals in a row.
   */
  streak: number;
  /**
   * Finished races, less practice, void rounds and hinted games.
   */
  races: number;
  /**
   * Those in which they played all 52 cards up.
   */
  cleared: number;
  /**
   * The five quickest wins on sealed deals, with private boards.
   */
  best_times: BestTime[];
}
export interface Puzzle {
  id: string;
  /**
   * The puzzle's page.
   */
  url: string;
  rating: number;
  /**
   * Whether it is from one of your games.
   */
  is_own_mistake: boolean;
  board: Board;
  /**
   * The whole stock, the first to be drawn first.
   */
  stock: string[];
  /**
   * The whole waste, top last.
   */
  waste: string[];
  /**
   * The board moves.
   */
  legal: string[];
}
export interface PuzzleAttempt {
  /**
   * `solved` once the obvious moves win from there, and `failed` once no move can.
   */
  status: "open" | "solved" | "failed";
  /**
   * Unless open: a whole win from the puzzle's position.
   */
  line: string[] | null;
  failure: PuzzleFailure | null;
  /**
   * Your puzzle rating.
   */
  rating: number;
  /**
   * Null unless a first try ended.
   */
  rating_change: number | null;
  /**
   * After your moves.
   */
  board: Board;
  /**
   * The board moves from there.
   */
  legal: string[];
}
export interface PuzzleFailure {
  /**
   * The first of your moves after which a loss is proved.
   */
  lost_at: number;
  /**
   * A move that wins in its place, if proved.
   */
  better: string | null;
  /**
   * Your moves up to that one, and then the obvious ones until none is left.
   */
  dead_end: string[];
  /**
   * The cards that the foundations need at that dead end.
   */
  buried: string[];
}
export interface PuzzleMoves {
  /**
   * Every move from the puzzle's position.
   *
   * @maxItems 300
   */
  moves: string[];
}
export interface Race {
  /**
   * Present if its one player took a hint.
   */
  hinted?: boolean;
  /**
   * Present if the site was down while it was under way.
   */
  interrupted?: boolean;
  /**
   * Present if a backup's deal may have been revealed before it.
   */
  restored?: boolean;
  /**
   * Spectators could see the cards.
   */
  open_boards?: boolean;
  time_limit_s: number;
  grace_s: number;
  undo: "full" | "safe" | "off";
  /**
   * Whether the deal was sealed when the race was made.
   */
  sealed: boolean;
  rated: boolean;
  starts_at: string | null;
  /**
   * From the start. Null until the finish.
   */
  ended_ms: number | null;
  id: string;
  /**
   * The race's page: the link to send to a friend.
   */
  url: string;
  /**
   * standard, quick, challenge, rematch, series, daily, late_daily, contest, ghost, practice or untimed. More may be added.
   */
  kind: string;
  status: "waiting" | "countdown" | "running" | "finished" | "cancelled";
  /**
   * Rises with each change but an ordinary move.
   */
  version: number;
  /**
   * A user's id.
   */
  host: string;
  deal: Deal;
  seats: number;
  countdown_s: number;
  idle_s: number;
  public: boolean;
  /**
   * Ids of those removed by the host, or by a ban.
   */
  removed: string[];
  /**
   * What qualifies the result. Show them wherever you show it.
   */
  caveats: Caveat[];
  /**
   * The ids of invited players whose seats are kept.
   */
  held_for: string[];
  /**
   * Empty unless it finished and counted.
   */
  rating_changes: RatingChange[];
  created_at: string;
  /**
   * When its countdown begins, with whoever is ready.
   */
  scheduled_at: string | null;
  /**
   * While waiting: when it is cancelled.
   */
  expires_at: string | null;
  /**
   * The time since `starts_at` that its clock has not counted, as in an outage. It is negative if the server's date has been set back.
   */
  paused_ms: number;
  /**
   * After an outage, a solo race's clock stands still until the next move.
   */
  paused: boolean;
  /**
   * The deadline. A win may bring it forward, and an outage puts it off.
   */
  ends_at: string | null;
  /**
   * Once a person's game has ended: when the race ends if nobody moves. Each move puts it off until `idle_s` later, with no new `version`.
   */
  idle_ends_at: string | null;
  /**
   * Only house bots are playing, so `finish` can skip.
   */
  only_bots_left: boolean;
  /**
   * In a race of two: the id of a player whose game has ended, and who may now see the other's board.
   */
  may_watch: string[];
  server_time: string;
  /**
   * In order of joining.
   */
  players: Player[];
  /**
   * The id of the tournament that it is in.
   */
  tournament: string | null;
  /**
   * The id of the contest that it is a game in.
   */
  contest: string | null;
  /**
   * Whether the queue paired its players.
   */
  quick: boolean;
  /**
   * A rematch is never rated.
   */
  is_rematch: boolean;
  /**
   * The new race's id, once one is offered.
   */
  rematch: string | null;
  /**
   * By user id: the running score over rematches.
   */
  wins: {
    [k: string]: number;
  };
  /**
   * Those in `wins` who have no seat here.
   */
  earlier_players: User[];
  /**
   * The id of the series that it is a round of.
   */
  series: string | null;
  /**
   * Whether it is a round that its series' host has voided.
   */
  void: boolean;
  /**
   * If it is on a daily deal.
   */
  daily?: string | null;
  /**
   * The game that it is against.
   */
  ghost?: GhostSource | null;
  /**
   * Where its first moves are from.
   */
  practice?: PracticeSource | null;
}
export interface RaceList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Race[];
}
export interface RatingHistory {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: RatingStep[];
}
export interface RatingStep {
  race: string;
  at: string;
  before: number;
  after: number;
}
export interface Ready {
  ready?: boolean;
  /**
   * Stop being ready soon after your last socket on the race closes.
   */
  while_connected?: boolean;
}
export interface Recovery {
  name: string;
  /**
   * In any case, with or without its dashes.
   */
  code: string;
  new_password: string;
}
export interface RecoveryCodes {
  /**
   * Each works once. They are shown once.
   */
  codes: string[];
}
export interface Rename {
  name: string;
}
export interface RoleChange {
  role: "organiser" | "member" | "removed";
}
export interface Round {
  race: string;
  /**
   * From 1. A void round's number is used again.
   */
  number: number;
  status: "waiting" | "countdown" | "running" | "finished" | "cancelled";
  void: boolean;
}
export interface RoundChoice {
  /**
   * The id of one of `races`.
   */
  race: string;
}
export interface RoundResult {
  place: number;
  /**
   * One for each player who finished behind, or was absent.
   */
  points: number;
  best: number;
}
export interface Run {
  user: User;
  status: "waiting" | "playing" | "won" | "stopped" | "timed_out";
  /**
   * The most cards that have been on the foundations.
   */
  best: number;
  /**
   * When `best` was first reached, from the start.
   */
  best_ms: number;
  /**
   * Null until the race finishes.
   */
  place: number | null;
  /**
   * When its game ended.
   */
  ended_ms: number;
  /**
   * Each a time in ms, and the score from then on.
   */
  progress: [number, number][];
  /**
   * Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.
   */
  counts: number[][];
  race: string;
}
export interface RunList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Run[];
}
export interface Season {
  id: string;
  url: string;
  name: string;
  club: string;
  /**
   * Finished once no night is to come.
   */
  status: "running" | "finished";
  rounds: number;
  best_of: number | null;
  break_s: number | null;
  /**
   * The id of its knockout.
   */
  final: string | null;
  final_size: number | null;
  nights: Night[];
  standings: SeasonStanding[];
  /**
   * Your own address for its feed. It is not sent on the socket.
   */
  calendar_url?: string;
}
export interface SeasonStanding {
  /**
   * By points, then by cards.
   */
  place: number;
  /**
   * Before the latest night.
   */
  previous_place: number | null;
  user: User;
  points: number;
  cards: number;
  nights: NightResult[];
}
export interface SeasonChange {
  /**
   * Up to 60 characters.
   */
  name?: string;
  /**
   * How many of each member's nights count. If null, all do.
   */
  best_of?: number | null;
}
export interface SeasonList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: SeasonSummary[];
}
export interface SeasonSummary {
  id: string;
  url: string;
  name: string;
  club: string;
  /**
   * Finished once no night is to come.
   */
  status: "running" | "finished";
  rounds: number;
  best_of: number | null;
  break_s: number | null;
  /**
   * The id of its knockout.
   */
  final: string | null;
  final_size: number | null;
  nights: Night[];
}
export interface Series {
  id: string;
  name: string;
  /**
   * The series' page: the one link to send.
   */
  url: string;
  /**
   * A user's id.
   */
  host: string;
  status: "running" | "finished" | "stopped";
  rounds: number;
  end_early: boolean;
  seats: number;
  created_at: string;
  /**
   * When its first round begins.
   */
  scheduled_at: string | null;
  /**
   * The ids of its races so far.
   */
  races: string[];
  /**
   * One for each of `races`.
   */
  schedule: Round[];
  standings: Standing[];
  /**
   * Latecomers who wait for the host to admit them.
   */
  asking: User[];
  /**
   * Only the host can let them back in.
   */
  removed: User[];
  /**
   * Only if it is a night of a season.
   */
  night?: SeriesNight;
}
export interface Standing {
  /**
   * By points, then by cards.
   */
  place: number;
  user: User;
  /**
   * False once they have left.
   */
  playing: boolean;
  points: number;
  /**
   * The sum of `best` over the rounds.
   */
  cards: number;
  /**
   * By race id, for the rounds that count.
   */
  results: {
    [k: string]: RoundResult;
  };
}
export interface SeriesNight {
  club: string;
  season: string;
  number: number;
}
export interface SeriesChange {
  /**
   * Up to 60 characters.
   */
  name?: string;
  /**
   * A new time, until the first round has begun.
   */
  scheduled_at?: string;
}
export interface SeriesList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Series[];
}
export interface SignIn {
  user: User;
  /**
   * A bearer token. It is shown once.
   */
  token: string;
}
export interface Start {
  /**
   * Leave out the players who are not ready, but for the host.
   */
  ready_only?: boolean;
}
export interface TokenList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: Token[];
}
export interface Tournament {
  id: string;
  /**
   * The tournament's page: the link to send.
   */
  url: string;
  name: string;
  format: "knockout" | "arena";
  status: "waiting" | "running" | "finished" | "cancelled";
  /**
   * A user's id, or null for the site's own arena.
   */
  host: string | null;
  club: string | null;
  public: boolean;
  /**
   * Whether it is for declared bots alone.
   */
  bots: boolean;
  /**
   * Whether anyone may join, its host names the entrants, or a season's table does.
   */
  admission: "open" | "invited" | "qualified";
  best_of: number;
  minutes: number | null;
  ready_s: number;
  created_at: string;
  scheduled_at: string | null;
  started_at: string | null;
  /**
   * When an arena stops pairing.
   */
  ends_at: string | null;
  finished_at: string | null;
  /**
   * How many are in its table.
   */
  players: number;
  /**
   * A knockout's, best seed first.
   */
  entrants: User[];
  /**
   * Those whose players are known. An arena's latest 1,000.
   */
  matches: Match[];
  standings: TournamentStanding[];
}
export interface TournamentStanding {
  /**
   * By points, then by cards.
   */
  place: number;
  user: User;
  /**
   * In a knockout, one for each round survived.
   */
  points: number;
  /**
   * In an arena, the sum of `best` over their races.
   */
  cards: number;
  /**
   * In an arena, their wins in a row.
   */
  streak: number;
  paused: boolean;
}
export interface TournamentChange {
  /**
   * Up to 60 characters.
   */
  name?: string;
  /**
   * Its start, with a zone, within 366 days.
   */
  scheduled_at?: string;
  /**
   * All of a knockout's entrants, best seed first.
   *
   * @maxItems 128
   */
  entrants?: string[] | null;
}
export interface TournamentList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: TournamentSummary[];
}
export interface TournamentSummary {
  id: string;
  /**
   * The tournament's page: the link to send.
   */
  url: string;
  name: string;
  format: "knockout" | "arena";
  status: "waiting" | "running" | "finished" | "cancelled";
  /**
   * A user's id, or null for the site's own arena.
   */
  host: string | null;
  club: string | null;
  public: boolean;
  /**
   * Whether it is for declared bots alone.
   */
  bots: boolean;
  /**
   * Whether anyone may join, its host names the entrants, or a season's table does.
   */
  admission: "open" | "invited" | "qualified";
  best_of: number;
  minutes: number | null;
  ready_s: number;
  created_at: string;
  scheduled_at: string | null;
  started_at: string | null;
  /**
   * When an arena stops pairing.
   */
  ends_at: string | null;
  finished_at: string | null;
}
export interface UserList {
  /**
   * The URL of the next page.
   */
  next: string | null;
  results: User[];
}
export interface Verdict {
  /**
   * Legal, with a good signature.
   */
  verified: boolean;
  /**
   * The results follow from the moves, on the committed deal.
   */
  legal: boolean;
  signature: "good" | "bad" | "unknown_key" | "none";
  problems: Fault[];
  /**
   * What qualifies the result. Show them wherever you show it.
   */
  caveats: Caveat[];
}
/**
 * An RFC 9457 problem document.
 */
export interface Problem {
  status: number;
  title: string;
  /**
   * More may be added.
   */
  code:
    | "invalid"
    | "bad_move"
    | "unauthenticated"
    | "forbidden"
    | "not_a_player"
    | "not_found"
    | "method_not_allowed"
    | "too_slow"
    | "name_taken"
    | "deal_used"
    | "race_full"
    | "no_players"
    | "already_started"
    | "not_started"
    | "not_finished"
    | "cancelled"
    | "game_over"
    | "series_over"
    | "contest_over"
    | "tournament_over"
    | "club_full"
    | "challenge_closed"
    | "analysis_failed"
    | "seq_conflict"
    | "too_large"
    | "illegal_move"
    | "idempotency_conflict"
    | "rate_limited"
    | "server_error"
    | "unavailable";
  /**
   * Fit to show to a player.
   */
  detail: string;
  /**
   * With `invalid`: by field.
   */
  errors?: {
    [k: string]: string[];
  };
  /**
   * For the program's author.
   */
  hint?: string;
  /**
   * With `seq_conflict`.
   */
  game_seq?: number;
  /**
   * Seconds to wait.
   */
  retry_after?: number;
}
export interface RaceMessage {
  type: "race";
  race: Race;
}
export interface GameMessage {
  type: "game";
  game: Game;
  /**
   * The `seq` of the move that this answers, if this socket sent it.
   */
  ack?: number;
}
export interface ProgressMessage {
  type: "progress";
  player: Player;
}
export interface BoardMessage {
  type: "board";
  /**
   * A player's id.
   */
  user: string;
  seq: number;
  board: Board;
}
export interface LatencyMessage {
  type: "latency";
  user: string;
  ms: number;
}
export interface UserMessage {
  type: "user";
  user: User;
}
export interface PongMessage {
  type: "pong";
  server_time: string;
}
export interface ErrorMessage {
  type: "error";
  /**
   * More may be added.
   */
  code:
    | "invalid"
    | "bad_move"
    | "unauthenticated"
    | "forbidden"
    | "not_a_player"
    | "not_found"
    | "method_not_allowed"
    | "too_slow"
    | "name_taken"
    | "deal_used"
    | "race_full"
    | "no_players"
    | "already_started"
    | "not_started"
    | "not_finished"
    | "cancelled"
    | "game_over"
    | "series_over"
    | "contest_over"
    | "tournament_over"
    | "club_full"
    | "challenge_closed"
    | "analysis_failed"
    | "seq_conflict"
    | "too_large"
    | "illegal_move"
    | "idempotency_conflict"
    | "rate_limited"
    | "server_error"
    | "unavailable";
  /**
   * Fit to show to a player.
   */
  detail: string;
  /**
   * With `invalid`: by field.
   */
  errors?: {
    [k: string]: string[];
  };
  /**
   * For the program's author.
   */
  hint?: string;
  /**
   * With `seq_conflict`.
   */
  game_seq?: number;
  /**
   * Seconds to wait.
   */
  retry_after?: number;
  /**
   * The `seq` of the refused move.
   */
  seq?: number;
  /**
   * The topic of the refused `watch`.
   */
  topic?: string;
}
export interface InboxMessage {
  type: "inbox";
  user: User;
  challenges: Challenge[];
  contests: Contest[];
  races: Race[];
}
export interface NoticesMessage {
  type: "notices";
  notices: Notice[];
}
export interface PlayerMessage {
  type: "player";
  user: User;
}
export interface ClubMessage {
  type: "club";
  club: Club;
}
export interface SeasonMessage {
  type: "season";
  season: Season;
}
export interface TournamentMessage {
  type: "tournament";
  tournament: Tournament;
}
export interface ChallengeMessage {
  type: "challenge";
  challenge: Challenge;
}
export interface ContestMessage {
  type: "contest";
  contest: Contest;
}
export interface QueueMessage {
  type: "queue";
  /**
   * Your race's id. Null while you have none.
   */
  race: string | null;
  /**
   * After you call off or miss a match: until you are paired again.
   */
  sits_out_s?: number;
}
export interface SeriesMessage {
  type: "series";
  series: Series;
}
export interface WatchingMessage {
  type: "watching";
  topic: string;
}
export interface OnlineMessage {
  type: "online";
  people: number;
  bots: User[];
}
export interface AnalysisMessage {
  type: "analysis";
  race: string;
  status: "pending" | "ready" | "failed";
  reviews: number;
}
