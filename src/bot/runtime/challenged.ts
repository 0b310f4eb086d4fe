import { playChallenge } from "../../agents/challenged.js";
import { type Challenge, openChallenges, replyRefusal } from "../../core/challenges.js";
import type { Seat } from "../../store/records.js";
import type { Transition } from "../arena/effects.js";
import { act } from "../arena/play.js";
import { speakerOf } from "../arena/roster.js";
import type { ArenaState } from "../arena/state.js";
import type { Services } from "../services.js";
import { consult } from "./consult.js";
import { passesScreen } from "./screening.js";

/** A model's reply to a challenge. It is written beside whatever steps go by, and none of them waits for it. */
export interface ChallengeJob {
  kind: "challenge";
  seat: Seat;
  challenge: Challenge;
}

export function challengeJobs(arena: ArenaState): ChallengeJob[] {
  const { roster } = arena;
  return (arena.step ? openChallenges(arena.game) : []).flatMap((challenge) => {
    const seat = roster.seat(challenge.seat);
    // No model can know where a person had a claim from, or take it back for them.
    if (!seat?.ai || roster.speakers.get(challenge.speech)?.kind === "person") return [];
    return { kind: "challenge", seat, challenge };
  });
}

/** A model that fails leaves the challenge open. Its own turns are what tell the channel of the trouble. */
export async function replyToChallenge(
  services: Services,
  arena: ArenaState,
  { seat, challenge }: ChallengeJob,
  signal: AbortSignal,
): Promise<Transition | null> {
  const answer = await consult(services, arena, seat, { signal }, (agent, setting) =>
    playChallenge(arena.game, agent, challenge, setting),
  );
  const reply = "value" in answer && answer.value;
  if (!reply || (reply.act === "cite" && !(await passesScreen(services, arena, reply.text)))) return null;
  return (current, now) => {
    if (replyRefusal(current.game, seat.name, challenge.ref)) return [];
    // A stand-in's person may have been forgotten while it wrote.
    return act(current, now, reply, speakerOf(current.roster.seat(seat.name) ?? seat) ?? undefined);
  };
}
