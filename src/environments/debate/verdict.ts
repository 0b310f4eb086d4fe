import { type Result, type Section, titles } from "../../core/result.js";
import { joined, type Phrase, phrases, sentences, type Text } from "../../words/phrase.js";
import { labelsOf, namesOf, type Script, type Side } from "./script.js";

const say = phrases("debate.verdict", {
  split: "Split decision",
  sideBySide: "Judge and audience",
  judgeFound: "Judge — {finding}",
  audienceFound: "Audience — {finding}",
  noRuling: "No ruling",
  ranking: "Ranking",
  place: "Place",
  judgesReasons: "The judge's reasons",
});

export const JUDGES_REASONS = say.judgesReasons;

/** How the judge, or the audience, placed the sides. */
export interface SidePlaces {
  /** Each side's place, 1 being first. Sides that could not be told apart share one. */
  places: Map<Side, number>;
  /** The judge's two rulings named different winners. */
  split?: boolean;
  /** Who found so and how, as a sentence. */
  reason: Phrase;
  sections: Section<Text>[];
  /** A model judge's own words. */
  verdict?: Phrase;
}

/** What the judge, or the audience, made of a debate: a placing, or a sentence on why there is none. */
export type DebateFinding = SidePlaces | { places?: undefined; reason: Phrase };

type Decider = Script["decides"];

/** What was sought of each. One that the debate did without is left out. */
export type DebateFindings = Partial<Record<Decider, DebateFinding>>;

/**
 * Who decides, and who steps in when they cannot. A closing vote alone mostly shows what people thought already, so
 * it is the last resort of a format that asks who changed their minds.
 */
const PRECEDENCE: Record<Decider, Decider[]> = {
  judge: ["judge", "vote"],
  vote: ["vote", "judge"],
  swing: ["swing", "judge", "vote"],
};

/** A side's place is one more than the number of sides that beat it. */
export function rankSides(sides: Side[], beats: (side: string, other: string) => boolean): Map<Side, number> {
  const above = (side: Side) => sides.filter((other) => other !== side && beats(other.name, side.name));
  return new Map(sides.map((side) => [side, 1 + above(side).length]));
}

function leadersOf({ places }: SidePlaces): Side[] {
  return [...places.keys()].filter((side) => places.get(side) === 1);
}

function titleOf(finding: DebateFinding | undefined): Phrase {
  if (!finding?.places) return titles.noVotes;
  if (finding.split) return say.split;
  const leaders = leadersOf(finding).map(({ label }) => label);
  const winners = joined(leaders, ", ");
  return leaders.length === 1 ? titles.winner({ winner: winners }) : titles.tie({ winners });
}

function sideBySide({ judge, swing, vote }: DebateFindings): Section<Text>[] {
  if (!judge || !vote) return [];
  const items = [
    say.judgeFound({ finding: judge.places ? titleOf(judge) : say.noRuling }),
    say.audienceFound({ finding: titleOf(swing?.places ? swing : vote) }),
  ];
  return [{ kind: "list", heading: say.sideBySide, items }];
}

/** Whether the judge and the audience put the same sides first. */
function agree({ judge, swing, vote }: DebateFindings): boolean {
  const audience = swing?.places ? swing : vote;
  if (!judge?.places || judge.split || !audience?.places) return false;
  return namesOf(leadersOf(judge)).join() === namesOf(leadersOf(audience)).join();
}

/** A placing that did not decide. Its reasons may favour the loser, so they must not pass for the verdict. */
function asAside({ sections, verdict }: SidePlaces): Section<Text>[] {
  return verdict ? [...sections, { kind: "text", heading: say.judgesReasons, text: verdict }] : sections;
}

/** The result of a debate. Its title comes from places that code worked out, whatever a judge's prose may say. */
export function verdictOf({ decides, sides }: Script, findings: DebateFindings): Result<Text> {
  const sought = PRECEDENCE[decides].flatMap((source) => findings[source] ?? []);
  const found = sought.filter((finding) => finding.places !== undefined);
  const [decisive] = found;
  const consulted = decisive ? sought.slice(0, sought.indexOf(decisive) + 1) : sought;
  const result = {
    title: titleOf(decisive),
    reason: sentences(...consulted.map(({ reason }) => reason)),
    sides: Object.fromEntries(sides.map(({ name, seats }) => [name, namesOf(seats)])),
    labels: labelsOf(sides),
  };
  if (!decisive) return { ...result, winners: [] };

  const placed = [...decisive.places].sort(([, place], [, other]) => place - other);
  const rows = placed.map(([{ label }, place]): [Text, number] => [label, place]);
  const table: Section<Text>[] =
    placed.length > 2 ? [{ kind: "table", heading: say.ranking, columns: [say.place], rows }] : [];
  const [compared, shown] = [sideBySide(findings), [...table, ...decisive.sections]];
  // That the two differ qualifies the result. That they agree can wait, which leaves a card room for the reasons.
  const sections = agree(findings) ? [...shown, ...compared] : [...compared, ...shown];
  return {
    ...result,
    winners: decisive.split ? [] : namesOf(leadersOf(decisive)),
    ranking: placed.map(([{ seats }, place]) => ({ seats: namesOf(seats), place })),
    sections: [...sections, ...found.slice(1).flatMap(asAside)],
    verdict: decisive.verdict,
  };
}
