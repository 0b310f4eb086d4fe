import { phrases, type Text } from "../words/phrase.js";
import { oneLine } from "../words/text.js";
import type { ArenaEvent } from "./events.js";
import type { ChallengeAct, ChallengeRules, Contribution } from "./step.js";

// A challenge asks for the source of a claim. It is a contribution `about` a speech, and its text is the claim in the
// speaker's own words, so that nobody can heckle with one or put words in another's mouth. The reply is a contribution
// `about` the challenge. All that is known of them is read from the log.

const say = phrases("challenge", {
  closed: "Claims can no longer be challenged or answered.",
  offRecord: "That is no longer on the record.",
  ownSide: "That was said by your own side.",
  noSide: "Only an opponent or a spectator can challenge a claim.",
  noAudience: "There is no audience here, so only an opponent can challenge a claim.",
  notSaid: "Those words are not in that speech.",
  repeated: "That claim has been challenged already.",
  ownLimit: "You have made your {limit, plural, one {# challenge} other {# challenges}}.",
  speakerLimit:
    "{seated, select, true {Opponents have} other {The audience has}} challenged that speaker {limit, plural, one {once} other {# times}}, which is the limit.",
  limit:
    "{seated, select, true {The speakers have} other {The audience has}} made {limit, plural, one {# challenge} other {# challenges}}, which is the limit.",
  notYours: "Only the speaker who was challenged can answer.",
  answered: "That challenge has been answered.",
});

interface Visibility {
  isStruck(ref: number): boolean;
  event(ref: number): ArenaEvent | null;
}

/** What the rules of challenges need of an engine. */
interface EngineView {
  events: readonly ArenaEvent[];
  visibility: Visibility;
  seats: string[];
  floor: { rules: { challenges?: ChallengeRules } } | null;
}

export interface Challenge {
  ref: number;
  author: string;
  claim: string;
  /** The `ref` of the speech, and the seat that made it. */
  speech: number;
  seat: string;
  /** Whether it has had its one reply, even if that was struck. */
  answered: boolean;
}

/** Every challenge that was made, struck or not. */
export function challengesIn(log: readonly ArenaEvent[]): Challenge[] {
  const made = new Map<number, Challenge>();
  for (const [ref, event] of log.entries()) {
    if (event.kind !== "contributed" || event.about === undefined) continue;
    const { author, text: claim, about } = event;
    const [speech, challenge] = [log[about], made.get(about)];
    if (speech?.kind === "moved")
      made.set(ref, { ref, author, claim, speech: about, seat: speech.seat, answered: false });
    else if (challenge) challenge.answered = true;
  }
  return [...made.values()];
}

function stands({ ref, speech }: Challenge, visibility: Visibility): boolean {
  return !visibility.isStruck(ref) && !visibility.isStruck(speech);
}

/** Those that can be answered now. */
export function openChallenges({ events, visibility, floor }: EngineView): Challenge[] {
  return floor?.rules.challenges
    ? challengesIn(events).filter((each) => !each.answered && stands(each, visibility))
    : [];
}

/** The `ref` of the speech whose words an event only repeats, as a challenge and a withdrawal do. */
export function speechRepeatedBy(log: readonly ArenaEvent[], event: ArenaEvent | undefined): number | undefined {
  if (event?.kind !== "contributed") return undefined;
  if (event.act === "withdraw") return speechRepeatedBy(log, log[event.about ?? -1]);
  return event.act === "challenge" ? event.about : undefined;
}

/** The challenges to a speech with their replies, or the reply to a challenge. */
export function refsAbout(log: readonly ArenaEvent[], ref: number): number[] {
  return log.flatMap((event, at) =>
    event.kind === "contributed" && event.about === ref ? [at, ...refsAbout(log, at)] : [],
  );
}

/** A challenge or a reply as a line of a transcript. */
export function challengeLine(act: ChallengeAct, text: string): string {
  if (act === "cite") return `Asked for a source, I answer: ${text}`;
  return `${act === "challenge" ? "I ask for the source of" : "I withdraw"} this claim: ${text}`;
}

export function isChallengeAct(act: Contribution["act"]): act is ChallengeAct {
  return act === "challenge" || act === "cite" || act === "withdraw";
}

/** The segmenter ends a sentence at each of these, and citations are full of them. */
const ABBREVIATION =
  /(?:(?<![\p{L}\d'’])(?:\p{L}|Dr|Mrs?|Ms|Prof|St|Gov|Sen|Rep|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|[Ff]ig|[Vv]ol|al|approx|cf|etc|pp|vs)|\.|^\d+)\. $/u;
/** It ends none before a small letter, which is how many people write in a chat. */
const BEFORE_SMALL_LETTER = /(?<=[.!?] )(?=\p{Ll})/u;

function endsInQuotation(text: string): boolean {
  return (text.match(/["“”]/g) ?? []).length % 2 === 1 && !text.endsWith("\n");
}

/** The claims in a speech that a person can pick from: its sentences, with each quotation kept whole. */
export function claimsIn(speech: string): string[] {
  const segments = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(speech)];
  const pairsQuotes = !endsInQuotation(speech.trim());
  const sentences: string[] = [];
  for (const piece of segments.flatMap(({ segment }) => segment.split(BEFORE_SMALL_LETTER))) {
    const last = sentences.at(-1) ?? "";
    const goesOn = ABBREVIATION.test(last) || (pairsQuotes && endsInQuotation(last));
    sentences.push(goesOn ? sentences.pop() + piece : piece);
  }
  return [...new Set(sentences.map(oneLine))].filter((claim) => /[\p{L}\p{N}]/u.test(claim));
}

/** Why `author` cannot challenge this claim now or, with no claim, any in that speech; null if they can. */
export function challengeRefusal(table: EngineView, author: string, speech: number, claim?: string): Text | null {
  const { events, visibility, seats, floor } = table;
  const rules = floor?.rules.challenges;
  if (!rules) return say.closed;
  const said = visibility.isStruck(speech) ? null : visibility.event(speech);
  const side = said?.kind === "moved" && rules.sides.find((each) => each.includes(said.seat));
  if (said?.kind !== "moved" || !side) return say.offRecord;
  const seated = seats.includes(author);
  if (side.includes(author)) return say.ownSide;
  if (seated && !rules.sides.flat().includes(author)) return say.noSide;
  if (!seated && !rules.audience) return say.noAudience;

  // The audience and the speakers are counted apart, so that a crowd cannot use up an opponent's challenges.
  const all = challengesIn(events);
  const alike = all.filter((each) => seats.includes(each.author) === seated);
  const borne = alike.filter((each) => each.seat === said.seat && stands(each, visibility));
  if (all.filter((each) => each.author === author).length >= rules.each) return say.ownLimit({ limit: rules.each });
  if (borne.length >= rules.perSpeaker) return say.speakerLimit({ seated, limit: rules.perSpeaker });
  if (alike.length >= rules.inAll) return say.limit({ seated, limit: rules.inAll });
  if (claim === undefined) return null;
  if (claim === "" || !oneLine(said.text).includes(claim)) return say.notSaid;
  const isRepeated = all.some((each) => each.speech === speech && each.claim === claim && stands(each, visibility));
  return isRepeated ? say.repeated : null;
}

/** Why `author` cannot reply to the challenge at `ref` now; null if they can. */
export function replyRefusal({ events, visibility, floor }: EngineView, author: string, ref: number): Text | null {
  const challenge = challengesIn(events).find((each) => each.ref === ref);
  if (!floor?.rules.challenges) return say.closed;
  if (!challenge || !stands(challenge, visibility)) return say.offRecord;
  if (challenge.seat !== author) return say.notYours;
  return challenge.answered ? say.answered : null;
}
