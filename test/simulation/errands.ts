import type { Crowd } from "./crowd.js";
import type { Member } from "./member.js";
import { risk } from "./mishaps.js";
import { offersOf } from "./offers.js";
import type { Part } from "./people.js";
import { TYPED_COMMANDS, typeCommand } from "./typed-commands.js";

// What people do of their own accord, with no card asking for it.

const ERRANDS = 3;
/** More than one member may host. */
const FLOOD = 7;

/** Any command, mostly from someone who may send it. */
function runErrand(crowd: Crowd): void {
  const { dice } = crowd.world;
  const { name, who } = dice.weighted(TYPED_COMMANDS, ({ name }) => (crowd.world.wants(`typed: ${name}`) ? 30 : 1));
  const entitled: Part[] = who === "admin" ? ["moderator"] : ["host", who ? "moderator" : "player"];
  const member = crowd.the(dice.chance(0.25) ? "pest" : dice.pick(entitled));
  if (member && crowd.status) typeCommand(crowd, member, name);
}

function openManage(crowd: Crowd): void {
  const [offer] = offersOf(crowd.status.card).get("manage show") ?? [];
  const member = crowd.the(crowd.world.dice.pick(["host", "host", "moderator"]));
  if (offer && crowd.arenaIds.length === 1) member.press(offer);
  else typeCommand(crowd, member, "manage show", crowd.arenaIds[0]);
}

function translateMessage({ world, channel }: Crowd, member: Member): void {
  if (channel.typed.size === 0) return;
  const messageId = world.dice.pick([...channel.typed.keys()]);
  member.do(member.deed({ command: "translate", request: { kind: "translate", messageId } }));
}

export function planErrands(crowd: Crowd, errands = ERRANDS): void {
  const { dice } = crowd.world;
  const host = crowd.member(crowd.host);
  for (let times = 0; times < errands; times++) {
    host.later(dice.lapse(10_000, 400_000), () => runErrand(crowd));
    risk(crowd, "host steps in", () => openManage(crowd));
  }
  host.later(dice.lapse(60_000, 400_000), () => translateMessage(crowd, host));
  // The first of several arenas is mostly a tournament, whose matches can now be awarded or replayed.
  host.later(dice.lapse(60_000, 200_000), () => {
    if (crowd.arenaIds.length > 1) typeCommand(crowd, crowd.the("moderator"), "manage show", crowd.arenaIds[0]);
  });
  // By then a contest has its verdict.
  for (let times = 0; times < errands / ERRANDS; times++) {
    host.later(dice.lapse(600_000, 1_200_000), () => {
      const name = dice.pick(["manage overrule", "manage overrule", "leaderboard", "leaderboard", "history"]);
      const member = crowd.the(dice.pick(["host", name === "leaderboard" ? "player" : "moderator"]));
      if (member && crowd.status) typeCommand(crowd, member, name);
    });
  }
}

/** Lays down what members try to get away with. */
export function planMischief(crowd: Crowd): void {
  const { dice } = crowd.world;
  const host = crowd.member(crowd.host);
  const inTurn = (member: Member, names: string[], gapMs = 4000) => {
    for (const [index, name] of names.entries()) {
      member.later(index * gapMs, () => typeCommand(crowd, member, name, crowd.arenaIds[0]));
    }
  };

  for (const person of crowd.people) {
    const names = person.part === "voter" ? ["forget"] : ["forget", "join", "say"];
    risk(crowd, "member asks to be forgotten", () => inTurn(crowd.member(person), names, 15_000));
  }
  risk(crowd, "playing host referees", () => inTurn(host, ["manage strike", "next", "manage replace"], 20_000));
  if (crowd.nameable.length === 0) return;

  const member = crowd.member(dice.pick(crowd.nameable));
  risk(crowd, "member leaves and joins over and over", () => inTurn(member, Array(4).fill(["leave", "join"]).flat()));
  risk(crowd, "member is banned", () => {
    typeCommand(crowd, host, "manage ban", crowd.arenaIds[0], member.person);
    member.later(3000, () => inTurn(member, ["join", "say", "vote"]));
    if (dice.chance(0.3))
      host.later(20_000, () => typeCommand(crowd, host, "manage unban", crowd.arenaIds[0], member.person));
  });
  risk(crowd, "member is replaced", () => {
    const values = { player: `@${member.person.name}`, arena: String(crowd.arenaIds[0]) };
    const moderator = crowd.the("moderator");
    moderator.do(moderator.typing("manage replace", values, [member.person]));
    member.later(3000, () => inTurn(member, ["join"]));
  });
  risk(crowd, "latecomer takes a seat", () => inTurn(crowd.the("moderator"), ["join"]));
  const flood = () => {
    const vote = { topic: "Again?", options: "Oak, Lime", rounds: "0", ai: "4", duration: "40s" };
    for (let times = 0; times < FLOOD; times++) member.do(member.typing("start voting", vote));
    member.later(5000, () => typeCommand(crowd, member, "status"));
  };
  risk(crowd, "flood of starts", flood, () => !crowd.channel.scheduled);
}
