import type { Channel } from "./channel.js";
import type { Offer } from "./offers.js";
import type { Part } from "./people.js";

/** By command, or by label where one command has several. */
type Odds = Record<string, number>;

const VOTING: Odds = { cast: 0.6, mark: 0.6, abstain: 0.1 };
const TAKING_PART: Odds = {
  ...VOTING,
  join: 0.6,
  leave: 0.04,
  Withdraw: 0.2,
  decline: 0.25,
  chime: 0.6,
  propose: 0.2,
  ask: 0.5,
  upvote: 0.4,
  view: 0.4,
  challenge: 0.06,
  catchup: 0.05,
  feedback: 0.3,
  board: 0.3,
  "schedule-remind": 0.5,
};
const HOSTING: Odds = { "manage resume": 0.9, "manage extend": 0.4, "manage review": 0.9, next: 0.8 };
/** A control that is not listed, such as a new one, is still pressed now and then. */
const STRAY = 0.02;

const IN_PUBLIC: Record<Part, Odds> = {
  voter: VOTING,
  player: TAKING_PART,
  pest: { ...TAKING_PART, begin: 0.2, "add-ai": 0.2, "manage show": 0.1, next: 0.3 },
  moderator: { "manage resume": 0.3, "manage review": 0.5 },
  host: { ...TAKING_PART, ...HOSTING, begin: 0.7, "add-ai": 0.2 },
};

const WHEN_CALLED: Odds = { say: 1, choose: 1, fill: 1, pass: 0.08, cite: 1, withdraw: 1 };

const IN_PRIVATE: Odds = {
  ...WHEN_CALLED,
  cast: 0.7,
  abstain: 0.1,
  next: 0.3,
  stop: 0.3,
  "replay-match": 3,
  "award-match": 3,
  "schedule-resume": 5,
  scores: 3,
};

export const OPENS_AN_ARENA = new Set(["rematch", "start", "edit-start"]);

/** These only lead to another page of the same kind. */
const BROWSING = /^(export|translate|topics?|suggest-topic|help|list|history|details)$/;

/** How likely a person is to press the control of a private reply that they have picked out. */
export function oddsOfGoingOn(command: string, isNew: boolean): number {
  if (OPENS_AN_ARENA.has(command)) return 0.15;
  return BROWSING.test(command) && !isNew ? 0.4 : 1;
}

/** How likely a person is to press a control that appears in the channel. */
export function oddsInPublic(channel: Channel, part: Part, { command, label }: Offer, isWanted: boolean): number {
  if (channel.scheduled && OPENS_AN_ARENA.has(command)) return 0;
  if (isWanted && part === "player") return 1;
  return IN_PUBLIC[part][label] ?? IN_PUBLIC[part][command] ?? (part === "voter" ? 0 : STRAY);
}

/** How a person weighs the controls of a card that pings them. */
export function weightWhenCalled(command: string): number {
  return WHEN_CALLED[command] ?? 0;
}

/** How a person weighs the controls of a private reply. */
export function weightInPrivate(channel: Channel, command: string): number {
  return channel.scheduled && OPENS_AN_ARENA.has(command) ? 0 : (IN_PRIVATE[command] ?? 1);
}
