// The API's objects. docs/api.md describes each field.

/** @typedef {{id: string, name: string, guest: boolean, bot: boolean}} User */

/**
 * @typedef {object} Board
 * @property {string | null} base
 * @property {(string | null)[][]} reserve  A null card lies face down.
 * @property {(string | null)[][]} tableau
 * @property {(string | null)[][]} foundations
 * @property {(string | null)[]} waste
 * @property {number} waste_count
 * @property {number} stock_count
 * @property {number | null} redeals_left
 */

/**
 * @typedef {object} Game
 * @property {number} seq
 * @property {string} status
 * @property {string[]} legal
 * @property {string[]} sweep
 * @property {boolean} can_undo
 * @property {boolean} can_restart
 * @property {Board} board
 */

/**
 * @typedef {object} Result
 * @property {User} user
 * @property {string} status
 * @property {number} best
 * @property {number} best_ms
 * @property {number | null} place
 */

/** @typedef {{code: string, label: string, detail: string}} Caveat */

/** @typedef {Result & {ready: boolean, seq: number, score: number}} Player */

/**
 * @typedef {object} Race
 * @property {string} id
 * @property {string} status
 * @property {number} version
 * @property {string} host
 * @property {{variant: string, sealed: boolean, seed: string | null, winnable: boolean | null, difficulty: string | null}} deal
 * @property {number} seats
 * @property {number} time_limit_s
 * @property {number} idle_s
 * @property {string} undo
 * @property {boolean} sealed
 * @property {boolean} open_boards
 * @property {object | null} practice
 * @property {object | null} ghost
 * @property {string | null} daily
 * @property {string | null} series
 * @property {boolean} quick
 * @property {boolean} rated
 * @property {boolean} [hinted]
 * @property {boolean} void
 * @property {string[]} removed
 * @property {Caveat[]} caveats
 * @property {boolean} is_rematch
 * @property {string | null} rematch
 * @property {string[]} held_for
 * @property {Record<string, number>} wins
 * @property {User[]} earlier_players
 * @property {{user: string, before: number, after: number}[]} rating_changes
 * @property {string | null} expires_at
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {string | null} idle_ends_at
 * @property {number | null} ended_ms
 * @property {boolean} only_bots_left
 * @property {string} server_time
 * @property {Player[]} players
 */

/**
 * @typedef {object} Replay
 * @property {number} ended_ms
 * @property {(Result & {moves: [string, number][]})[]} players
 * @property {{kid: string}} signature
 */

/**
 * @typedef {object} Analysis
 * @property {boolean | null} winnable
 * @property {string[] | null} line
 * @property {Record<string, string>} bases
 * @property {Record<string, string>} base_cards
 * @property {Record<string, number>} blind_wins
 * @property {number} blind_win_rate
 * @property {{user: User, winnable_until: number | null, lost_at: number | null, ended_winnable: boolean | null}[]} players
 */

/** @typedef {{code: string, detail: string, seq?: number, errors?: Record<string, string[]>}} Problem */

/** @typedef {Result & {race: string, caveats: Caveat[], ended_ms: number, progress: [number, number][]}} GhostRun */

/**
 * @typedef {object} Standing
 * @property {number} place
 * @property {User} user
 * @property {boolean} playing
 * @property {number} points
 * @property {number} cards
 * @property {Record<string, {points: number}>} results  By race id.
 */

/**
 * @typedef {object} Series
 * @property {string} id
 * @property {string} host
 * @property {string} status
 * @property {number} rounds
 * @property {{race: string, number: number, status: string, void: boolean}[]} schedule
 * @property {Standing[]} standings
 * @property {User[]} asking
 * @property {User[]} removed
 */

/** @typedef {{id: string, link: string, me: User | null}} PageData */

export {};
