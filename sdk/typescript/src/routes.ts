// Made from the schemas by `make contracts`. Change the shapes under api/, not this file.

import type { Transport } from "./transport.js";
import type * as t from "./types.js";

export class Routes {
  constructor(protected readonly transport: Transport) {}

  /** Become a guest, and get a token. */
  createGuest(body: t.NewGuest = {}): Promise<t.SignIn> {
    return this.transport.json("POST", `/guests`, { body });
  }

  /** Find accounts by the start of their name, the shortest names first. */
  findUsers(query: { cursor?: string; name: string }): Promise<t.Directory> {
    return this.transport.json("GET", `/users`, { query });
  }

  /** Make an account, and get a token. */
  register(body: t.NewUser): Promise<t.SignIn> {
    return this.transport.json("POST", `/users`, { body });
  }

  /** Read a user. */
  getUser(userId: string): Promise<t.User> {
    return this.transport.json("GET", `/users/${encodeURIComponent(userId)}`);
  }

  /** List the bot accounts that are online, newest first. */
  listBots(query: { cursor?: string } = {}): Promise<t.Directory> {
    return this.transport.json("GET", `/bots`, { query });
  }

  /** Sign in, and get a token with the scopes that you name, or with all. */
  signIn(body: t.Credentials): Promise<t.SignIn> {
    return this.transport.json("POST", `/tokens`, { body });
  }

  /** Set a new password with a recovery code, and get a token. */
  recover(body: t.Recovery): Promise<t.SignIn> {
    return this.transport.json("POST", `/recover`, { body });
  }

  /** Stream a user's finished races as NDJSON, newest first. */
  streamFinishedRaces(userId: string, query: { replays?: boolean } = {}): AsyncGenerator<t.ExportedRace> {
    return this.transport.lines(`/users/${encodeURIComponent(userId)}/races`, query);
  }

  /** Read who you are. */
  getMe(): Promise<t.User> {
    return this.transport.json("GET", `/me`);
  }

  /** Change your name. */
  rename(body: t.Rename): Promise<t.User> {
    return this.transport.json("PATCH", `/me`, { body });
  }

  /** List your tokens, without their secrets. */
  listTokens(query: { cursor?: string } = {}): Promise<t.TokenList> {
    return this.transport.json("GET", `/me/tokens`, { query });
  }

  /** Create an API token for a program. */
  createToken(body: t.NewToken): Promise<t.IssuedToken> {
    return this.transport.json("POST", `/me/tokens`, { body });
  }

  /** Revoke a token, and close its sockets. */
  revokeToken(tokenId: string): Promise<void> {
    return this.transport.json("DELETE", `/me/tokens/${encodeURIComponent(tokenId)}`);
  }

  /** Read your language, and whether you take challenges and appear offline. */
  getPreferences(): Promise<t.Preferences> {
    return this.transport.json("GET", `/me/preferences`);
  }

  /** Change the preferences that you name. */
  setPreferences(body: t.NewPreferences = {}): Promise<t.Preferences> {
    return this.transport.json("PATCH", `/me/preferences`, { body });
  }

  /** List the users whom you have blocked, the latest first. */
  listBlocks(query: { cursor?: string } = {}): Promise<t.UserList> {
    return this.transport.json("GET", `/me/blocks`, { query });
  }

  /** Block a user. */
  block(userId: string): Promise<void> {
    return this.transport.json("PUT", `/me/blocks/${encodeURIComponent(userId)}`);
  }

  /** Unblock a user. */
  unblock(userId: string): Promise<void> {
    return this.transport.json("DELETE", `/me/blocks/${encodeURIComponent(userId)}`);
  }

  /** Change your password. Your recovery codes stop working. */
  changePassword(body: t.NewPassword): Promise<void> {
    return this.transport.json("POST", `/me/password`, { body });
  }

  /** Create new account recovery codes. Any earlier codes stop working. */
  createRecoveryCodes(body: t.PasswordCheck): Promise<t.RecoveryCodes> {
    return this.transport.json("POST", `/me/recovery-codes`, { body });
  }

  /** Delete your account permanently. */
  deleteMe(body: t.Confirmation = {}): Promise<void> {
    return this.transport.json("POST", `/me/delete`, { body });
  }

  /** List your notices, from the moderators or about your races, newest first. */
  listNotices(query: { cursor?: string } = {}): Promise<t.NoticeList> {
    return this.transport.json("GET", `/me/notices`, { query });
  }

  /** Mark notices as read, so that no page shows them again. */
  markNoticesRead(body: t.NoticeIds): Promise<void> {
    return this.transport.json("POST", `/me/notices/read`, { body });
  }

  /** Download all that is kept about you. */
  exportMe(): Promise<t.Export> {
    return this.transport.json("GET", `/me/export`);
  }

  /** Read your figures week by week, your place on the ladder of bots, and your habits. */
  getProgress(): Promise<t.PlayerProgress> {
    return this.transport.json("GET", `/me/progress`);
  }

  /** Create a deal. */
  createDeal(body: t.NewDeal = {}): Promise<t.Deal> {
    return this.transport.json("POST", `/deals`, { body });
  }

  /** Read a deal. */
  getDeal(dealId: string): Promise<t.Deal> {
    return this.transport.json("GET", `/deals/${encodeURIComponent(dealId)}`);
  }

  /** Offer a rematch, or accept one that has been offered. */
  rematch(raceId: string): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/rematch`);
  }

  /** Get a solo race that is kept for 21 days, and sets no best time. */
  playUntimed(body: t.NewDeal = {}): Promise<t.Race> {
    return this.transport.json("POST", `/untimed`, { body });
  }

  /** List public races and your own, newest first. */
  listRaces(query: { cursor?: string; player?: string; status?: string } = {}): Promise<t.RaceList> {
    return this.transport.json("GET", `/races`, { query });
  }

  /** Create a race, with you as its host. */
  createRace(body: t.NewRace = {}): Promise<t.Race> {
    return this.transport.json("POST", `/races`, { body });
  }

  /** Read a race. */
  getRace(raceId: string): Promise<t.Race> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}`);
  }

  /** Download a scheduled race's calendar entry. */
  getRaceCalendar(raceId: string): Promise<string> {
    return this.transport.text("GET", `/races/${encodeURIComponent(raceId)}/event.ics`);
  }

  /** Take a seat. Joining again changes nothing. */
  joinRace(raceId: string): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/join`);
  }

  /** Leave a race before its countdown begins, or give up a seat that is kept for you. */
  leaveRace(raceId: string, body: t.LeaveRace = {}): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/leave`, { body });
  }

  /** Mark yourself as ready to start. */
  setReady(raceId: string, body: t.Ready = {}): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/ready`, { body });
  }

  /** As host, start with whoever is seated. */
  startRace(raceId: string, body: t.Start = {}): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/start`, { body });
  }

  /** Finish the race now, if only the site's own bots are still playing. */
  finishRace(raceId: string): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/finish`);
  }

  /** Read your board, and the moves that are legal on it. */
  getGame(raceId: string): Promise<t.Game> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/game`);
  }

  /** Read a player's board. */
  getOpenBoard(raceId: string, userId: string): Promise<t.OpenBoard> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/boards/${encodeURIComponent(userId)}`);
  }

  /** Play a move. */
  move(raceId: string, body: t.NewMove): Promise<t.Game> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/moves`, { body });
  }

  /** Read a finished race's signed replay. */
  getReplay(raceId: string): Promise<t.Replay> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/replay`);
  }

  /** Read one player's board after each of their moves. */
  getBoards(raceId: string, player: number): Promise<t.Boards> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/replay/boards/${encodeURIComponent(player)}`);
  }

  /** Stream the replays of public races as NDJSON, oldest first. */
  streamReplays(query: { after?: string; since?: string } = {}): AsyncGenerator<t.Replay> {
    return this.transport.lines(`/replays`, query);
  }

  /** Check a replay's moves, results and signature. */
  verifyReplay(body: t.Replay): Promise<t.Verdict> {
    return this.transport.json("POST", `/replays/verify`, { body });
  }

  /** Read one player's board after each move of a replay file, which need not be signed. */
  getBoardsOfFile(player: number, body: t.Replay): Promise<t.Boards> {
    return this.transport.json("POST", `/replays/boards/${encodeURIComponent(player)}`, { body });
  }

  /** Read your moves so far, and each Game that you were shown. */
  getHistory(raceId: string): Promise<t.History> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/history`);
  }

  /** Read every public key that has signed replays. */
  getKeys(): Promise<t.KeySet> {
    return this.transport.json("GET", `/keys`);
  }

  /** Read the solver's analysis of a finished race. */
  getAnalysis(raceId: string): Promise<t.Analysis | t.Pending> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/analysis`);
  }

  /** Read the board after each move of the solver's solution to this race's deal. */
  getLineBoards(raceId: string): Promise<t.Boards> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/analysis/boards`);
  }

  /** Get a hint in a solo game: the next move of a solution. */
  getHint(raceId: string): Promise<t.Hint> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/hint`);
  }

  /** As host, add one of the site's own bots to the race. The bot is ready at once. */
  seatBot(raceId: string, body: t.NewBot): Promise<t.Race> {
    return this.transport.json("POST", `/races/${encodeURIComponent(raceId)}/bots`, { body });
  }

  /** List your clubs, newest first. */
  listClubs(query: { cursor?: string; listed?: boolean } = {}): Promise<t.ClubList> {
    return this.transport.json("GET", `/clubs`, { query });
  }

  /** Create a club, with you as its owner and first organiser. */
  createClub(body: t.NewClub): Promise<t.Club> {
    return this.transport.json("POST", `/clubs`, { body });
  }

  /** Read a club. Unless it is listed, it is missing for all but its members. */
  getClub(clubId: string): Promise<t.Club> {
    return this.transport.json("GET", `/clubs/${encodeURIComponent(clubId)}`);
  }

  /** As an organiser, change a club's name, zone, listing or pinned announcement. */
  changeClub(clubId: string, body: t.ClubChange = {}): Promise<t.Club> {
    return this.transport.json("PATCH", `/clubs/${encodeURIComponent(clubId)}`, { body });
  }

  /** Join a club. Joining again changes nothing. */
  joinClub(clubId: string, body: t.ClubJoin = {}): Promise<t.Club> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/join`, { body });
  }

  /** Leave a club. Your points stay. Its owner must hand it over first. */
  leaveClub(clubId: string): Promise<void> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/leave`);
  }

  /** As an organiser, replace the invitation, so that nobody can join with the old one. */
  renewInvite(clubId: string): Promise<t.Club> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/invite`);
  }

  /** As its owner, hand a club over to a member. You stay an organiser. */
  handOverClub(clubId: string, body: t.NewOwner): Promise<t.Club> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/owner`, { body });
  }

  /** List a club's members in the order of joining. */
  listMembers(clubId: string): Promise<t.MemberList> {
    return this.transport.json("GET", `/clubs/${encodeURIComponent(clubId)}/members`);
  }

  /** As an organiser, make a member who signs in with a printed code. */
  makeMember(clubId: string, body: t.NewMember): Promise<t.MemberCode> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/members`, { body });
  }

  /** As an organiser, appoint another, remove a member, or let one back in. */
  setRole(clubId: string, userId: string, body: t.RoleChange): Promise<void> {
    return this.transport.json("PATCH", `/clubs/${encodeURIComponent(clubId)}/members/${encodeURIComponent(userId)}`, { body });
  }

  /** As an organiser, replace the code of a member whom one made. It signs them out. */
  renewMemberCode(clubId: string, userId: string): Promise<t.MemberCode> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/members/${encodeURIComponent(userId)}/code`);
  }

  /** Sign in with the code that a club's organiser gave you, and get a token. */
  signInWithCode(body: t.PrintedCode): Promise<t.SignIn> {
    return this.transport.json("POST", `/code`, { body });
  }

  /** List a club's seasons, newest first. */
  listSeasons(clubId: string, query: { cursor?: string } = {}): Promise<t.SeasonList> {
    return this.transport.json("GET", `/clubs/${encodeURIComponent(clubId)}/seasons`, { query });
  }

  /** As an organiser, plan a season. Each night opens by itself, as a series. */
  createSeason(clubId: string, body: t.NewSeason): Promise<t.Season> {
    return this.transport.json("POST", `/clubs/${encodeURIComponent(clubId)}/seasons`, { body });
  }

  /** Read a season, with its nights and its table. */
  getSeason(seasonId: string): Promise<t.Season> {
    return this.transport.json("GET", `/seasons/${encodeURIComponent(seasonId)}`);
  }

  /** As an organiser, rename a season or change how many nights count. */
  changeSeason(seasonId: string, body: t.SeasonChange = {}): Promise<t.Season> {
    return this.transport.json("PATCH", `/seasons/${encodeURIComponent(seasonId)}`, { body });
  }

  /** As an organiser, move a night, cancel it, or put it back. The members are told. */
  changeNight(seasonId: string, number: number, body: t.NightChange = {}): Promise<t.Season> {
    return this.transport.json("PATCH", `/seasons/${encodeURIComponent(seasonId)}/nights/${encodeURIComponent(number)}`, { body });
  }

  /** As an organiser, open a night now, if it is not open yet or nobody came. */
  openNight(seasonId: string, number: number): Promise<t.Season> {
    return this.transport.json("POST", `/seasons/${encodeURIComponent(seasonId)}/nights/${encodeURIComponent(number)}/open`);
  }

  /** As an organiser, cancel the nights that have not begun, and the final. */
  stopSeason(seasonId: string): Promise<t.Season> {
    return this.transport.json("POST", `/seasons/${encodeURIComponent(seasonId)}/stop`);
  }

  /** Download the table for a spreadsheet, with a column for each night. */
  getSeasonCsv(seasonId: string): Promise<string> {
    return this.transport.text("GET", `/seasons/${encodeURIComponent(seasonId)}/standings.csv`);
  }

  /** Read a season's nights and final, as a calendar feed to subscribe to. */
  getSeasonCalendar(seasonId: string, query: { key?: string } = {}): Promise<string> {
    return this.transport.text("GET", `/seasons/${encodeURIComponent(seasonId)}/calendar.ics`, { query });
  }

  /** Download the table and the final so far with all their replays, as one signed file. */
  getSeasonBundle(seasonId: string): Promise<t.Bundle> {
    return this.transport.json("GET", `/seasons/${encodeURIComponent(seasonId)}/bundle`);
  }

  /** List public tournaments and your own, newest first. */
  listTournaments(query: { club?: string; cursor?: string } = {}): Promise<t.TournamentList> {
    return this.transport.json("GET", `/tournaments`, { query });
  }

  /** Create a knockout or an arena, with you as its host. You play only if you join. */
  createTournament(body: t.NewTournament): Promise<t.Tournament> {
    return this.transport.json("POST", `/tournaments`, { body });
  }

  /** Read a tournament, with its matches and its table. */
  getTournament(tournamentId: string): Promise<t.Tournament> {
    return this.transport.json("GET", `/tournaments/${encodeURIComponent(tournamentId)}`);
  }

  /** As host, rename a tournament or, before its start, move it or set its seeds. */
  changeTournament(tournamentId: string, body: t.TournamentChange = {}): Promise<t.Tournament> {
    return this.transport.json("PATCH", `/tournaments/${encodeURIComponent(tournamentId)}`, { body });
  }

  /** Read where you stand in a tournament, and which race is yours now. */
  getOwnEntry(tournamentId: string): Promise<t.OwnEntry> {
    return this.transport.json("GET", `/tournaments/${encodeURIComponent(tournamentId)}/entry`);
  }

  /** Enter a tournament, or come back to an arena after a pause. */
  joinTournament(tournamentId: string): Promise<t.Tournament> {
    return this.transport.json("POST", `/tournaments/${encodeURIComponent(tournamentId)}/join`);
  }

  /** Leave a knockout, or pause in an arena. The host can name a `user`, to remove them. */
  leaveTournament(tournamentId: string, body: t.Leave = {}): Promise<t.Tournament> {
    return this.transport.json("POST", `/tournaments/${encodeURIComponent(tournamentId)}/leave`, { body });
  }

  /** As host, start a tournament now. */
  startTournament(tournamentId: string): Promise<t.Tournament> {
    return this.transport.json("POST", `/tournaments/${encodeURIComponent(tournamentId)}/start`);
  }

  /** As host, end a running arena early, or call off any other tournament. */
  stopTournament(tournamentId: string): Promise<t.Tournament> {
    return this.transport.json("POST", `/tournaments/${encodeURIComponent(tournamentId)}/stop`);
  }

  /** Download the result so far with all its replays, as one signed file. */
  getTournamentBundle(tournamentId: string): Promise<t.Bundle> {
    return this.transport.json("GET", `/tournaments/${encodeURIComponent(tournamentId)}/bundle`);
  }

  /** Report a player to the moderators. */
  createReport(body: t.NewReport): Promise<t.Report> {
    return this.transport.json("POST", `/reports`, { body });
  }

  /** List the challenges that you have sent or been sent, newest first. */
  listChallenges(query: { cursor?: string; status?: string } = {}): Promise<t.ChallengeList> {
    return this.transport.json("GET", `/challenges`, { query });
  }

  /** Challenge a user to a race. */
  createChallenge(body: t.NewChallenge): Promise<t.Challenge> {
    return this.transport.json("POST", `/challenges`, { body });
  }

  /** Read a challenge that you have sent or been sent. */
  getChallenge(challengeId: string): Promise<t.Challenge> {
    return this.transport.json("GET", `/challenges/${encodeURIComponent(challengeId)}`);
  }

  /** Accept a challenge. */
  acceptChallenge(challengeId: string): Promise<t.Challenge> {
    return this.transport.json("POST", `/challenges/${encodeURIComponent(challengeId)}/accept`);
  }

  /** Decline a challenge. */
  declineChallenge(challengeId: string): Promise<t.Challenge> {
    return this.transport.json("POST", `/challenges/${encodeURIComponent(challengeId)}/decline`);
  }

  /** Withdraw a challenge that you have sent. */
  withdrawChallenge(challengeId: string): Promise<t.Challenge> {
    return this.transport.json("POST", `/challenges/${encodeURIComponent(challengeId)}/withdraw`);
  }

  /** Make a contest: one sealed deal, which each entrant plays once, when they like. */
  createContest(body: t.NewContest): Promise<t.Contest> {
    return this.transport.json("POST", `/contests`, { body });
  }

  /** Read a contest and its entries. */
  getContest(contestId: string): Promise<t.Contest> {
    return this.transport.json("GET", `/contests/${encodeURIComponent(contestId)}`);
  }

  /** Enter a contest, and get the solo race in which you play its deal. */
  enterContest(contestId: string): Promise<t.Race> {
    return this.transport.json("POST", `/contests/${encodeURIComponent(contestId)}/enter`);
  }

  /** List a contest's finished games, each with its progress over time but no cards. */
  listContestRuns(contestId: string): Promise<t.RunList> {
    return this.transport.json("GET", `/contests/${encodeURIComponent(contestId)}/runs`);
  }

  /** Read a finished contest's signed replay, with each game timed from its own start. */
  getContestReplay(contestId: string): Promise<t.Replay> {
    return this.transport.json("GET", `/contests/${encodeURIComponent(contestId)}/replay`);
  }

  /** Read the leaderboard of one day's daily deal, with your own result and streak. */
  getDaily(query: { cursor?: string; day?: string } = {}): Promise<t.Daily> {
    return this.transport.json("GET", `/daily`, { query });
  }

  /** Enter a daily deal, by default today's (by UTC), and get the solo race on it. */
  enterDaily(body: t.DailyEntry = {}): Promise<t.Race> {
    return this.transport.json("POST", `/daily`, { body });
  }

  /** List a month's days up to today, with your game of each day's deal. */
  getDailyCalendar(query: { month?: string } = {}): Promise<t.DailyCalendar> {
    return this.transport.json("GET", `/daily/calendar`, { query });
  }

  /** Read the review of your own daily game, from the cards that you saw. */
  getDailyReview(query: { day?: string } = {}): Promise<t.DailyReview> {
    return this.transport.json("GET", `/daily/review`, { query });
  }

  /** List up to ten recent games to race against, on deals that you have not played. */
  listGhosts(): Promise<t.GhostList> {
    return this.transport.json("GET", `/ghosts`);
  }

  /** Read the result and progress over time of the recorded game that you race against. */
  getGhost(raceId: string): Promise<t.GhostRun> {
    return this.transport.json("GET", `/races/${encodeURIComponent(raceId)}/ghost`);
  }

  /** Join the queue for a quick match, or keep your place in it. */
  joinQueue(): Promise<t.Pairing> {
    return this.transport.json("POST", `/queue`);
  }

  /** Leave the quick match queue. */
  leaveQueue(): Promise<t.Pairing> {
    return this.transport.json("DELETE", `/queue`);
  }

  /** List the series that you host or have joined, newest first. */
  listSeries(query: { cursor?: string } = {}): Promise<t.SeriesList> {
    return this.transport.json("GET", `/series`, { query });
  }

  /** Create a series of races, with you as its host. */
  createSeries(body: t.NewSeries): Promise<t.Series> {
    return this.transport.json("POST", `/series`, { body });
  }

  /** Read a series and its standings. */
  getSeries(seriesId: string): Promise<t.Series> {
    return this.transport.json("GET", `/series/${encodeURIComponent(seriesId)}`);
  }

  /** As host, rename a series or give it a new time. Its players are told of the time. */
  changeSeries(seriesId: string, body: t.SeriesChange = {}): Promise<t.Series> {
    return this.transport.json("PATCH", `/series/${encodeURIComponent(seriesId)}`, { body });
  }

  /** Download the standings for a spreadsheet. */
  getStandingsCsv(seriesId: string): Promise<string> {
    return this.transport.text("GET", `/series/${encodeURIComponent(seriesId)}/standings.csv`);
  }

  /** Download a scheduled series' calendar entry. It lasts for all the rounds' time limits. */
  getSeriesCalendar(seriesId: string): Promise<string> {
    return this.transport.text("GET", `/series/${encodeURIComponent(seriesId)}/event.ics`);
  }

  /** Join a series by taking a seat in its next round. */
  joinSeries(seriesId: string): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/join`);
  }

  /** Leave a series. The host can name a `user`, to remove them or refuse their request. */
  leaveSeries(seriesId: string, body: t.Leave = {}): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/leave`, { body });
  }

  /** As host, admit a user to the series. They play from the next round that starts. */
  admitToSeries(seriesId: string, body: t.Admission): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/admit`, { body });
  }

  /** As host, void a round. It scores nothing and is played again; its replay stays. */
  voidRound(seriesId: string, body: t.RoundChoice): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/void`, { body });
  }

  /** As one of a club's organisers, become the host of its night, who can start a round. */
  hostSeries(seriesId: string): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/host`);
  }

  /** As host, end the series. A round that is under way is played out, and counts. */
  stopSeries(seriesId: string): Promise<t.Series> {
    return this.transport.json("POST", `/series/${encodeURIComponent(seriesId)}/stop`);
  }

  /** List the apps that you own. */
  listApps(query: { cursor?: string } = {}): Promise<t.AppList> {
    return this.transport.json("GET", `/me/apps`, { query });
  }

  /** Register an app that signs users in with OAuth. */
  createApp(body: t.NewApp): Promise<t.App> {
    return this.transport.json("POST", `/me/apps`, { body });
  }

  /** Delete an app of yours, which signs all its users out of it. */
  deleteApp(clientId: string): Promise<void> {
    return this.transport.json("DELETE", `/me/apps/${encodeURIComponent(clientId)}`);
  }

  /** List the apps that you have allowed to act for you. */
  listAllowedApps(query: { cursor?: string } = {}): Promise<t.AllowedAppList> {
    return this.transport.json("GET", `/me/allowed-apps`, { query });
  }

  /** Revoke all of an app's tokens for you, and close their sockets. */
  revokeApp(clientId: string): Promise<void> {
    return this.transport.json("DELETE", `/me/allowed-apps/${encodeURIComponent(clientId)}`);
  }

  /** Read a user's rating, streak and best times. */
  getProfile(userId: string): Promise<t.Profile> {
    return this.transport.json("GET", `/users/${encodeURIComponent(userId)}/profile`);
  }

  /** List a user's record against each opponent, the most often met first. */
  listOpponents(userId: string, query: { cursor?: string } = {}): Promise<t.OpponentList> {
    return this.transport.json("GET", `/users/${encodeURIComponent(userId)}/opponents`, { query });
  }

  /** List the changes in a user's rating, latest first. */
  listRatingChanges(userId: string, query: { cursor?: string } = {}): Promise<t.RatingHistory> {
    return this.transport.json("GET", `/users/${encodeURIComponent(userId)}/ratings`, { query });
  }

  /** List rated accounts, highest first. */
  getLeaderboard(query: { bots?: boolean; cursor?: string } = {}): Promise<t.Leaderboard> {
    return this.transport.json("GET", `/leaderboard`, { query });
  }

  /** Get one of your own mistakes that is due, or else a puzzle that fits your rating. */
  getNextPuzzle(query: { after?: string; habit?: string } = {}): Promise<t.Puzzle> {
    return this.transport.json("GET", `/puzzles/next`, { query });
  }

  /** Read a puzzle, with every card in sight. */
  getPuzzle(puzzleId: string): Promise<t.Puzzle> {
    return this.transport.json("GET", `/puzzles/${encodeURIComponent(puzzleId)}`);
  }

  /** Have your moves in a puzzle judged. Send all of them each time. */
  attemptPuzzle(puzzleId: string, body: t.PuzzleMoves): Promise<t.PuzzleAttempt> {
    return this.transport.json("POST", `/puzzles/${encodeURIComponent(puzzleId)}/attempts`, { body });
  }
}
