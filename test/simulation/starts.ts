import { type Attachment, ChatError } from "../../src/bot/chat/index.js";
import type { Values } from "../../src/bot/pairs.js";
import { dailyRule, ZONE } from "./calendar.js";
import { insist, senderOf } from "./courier.js";
import type { Crowd } from "./crowd.js";
import { type Member, QUOTABLE } from "./member.js";
import { offersOf } from "./offers.js";
import type { Person } from "./people.js";
import type { Fixture } from "./programme.js";
import { typeCommand } from "./typed-commands.js";

const MORE_THAN_A_PAGE = 14;

/** What a host has put into the start of a channel's first arena. */
export interface Start {
  invited: Person[];
  /** The marks in its file, and in the discussion that it was started from. */
  brought: { file?: string; discussion?: string[] };
  /** It went by way of a draft, which a restart loses. */
  mayBeLost?: true;
}

function attachment({ world, person }: Member): { file: Attachment; mark: string } {
  const mark = world.mark(person);
  const read = async () => {
    await world.life.wait(world.dice.lapse(20, 3000));
    if (world.faults.strikes("failed download")) throw new ChatError("doubtful", "It could not be downloaded.");
    return Buffer.from(`A survey of trees\n\n${QUOTABLE}\n\nThe survey was filed under ${mark} last year.`);
  };
  return { file: { name: "survey.md", read }, mark };
}

function timing({ schedule }: Fixture, { world }: Crowd): Values {
  if (!schedule) return {};
  return schedule === "once" ? { at: "in 4 min" } : { every: dailyRule(world.season), zone: ZONE };
}

/** The host types the start, and sends it until it is receipted. */
export function startByCommand(crowd: Crowd, fixture: Fixture): Start {
  const { world } = crowd;
  const { dice } = world;
  const host = crowd.member(crowd.host);
  const options = { ...fixture.options(dice), ...timing(fixture, crowd) };
  const guest =
    fixture.takesGuests &&
    dice.chance(world.wants("pressed: decline") ? 1 : 0.2) &&
    crowd.people.find(({ part }) => part === "player");
  const invited = guest ? [guest] : [];
  const { file, mark } = dice.chance(0.12) ? attachment(host) : {};
  const deed = host.typing(
    `start ${fixture.environment}`,
    { ...(guest && { invite: `@${guest.name}` }), ...options },
    invited,
  );
  insist(world, { ...deed, files: file && [file] });
  return { invited, brought: { file: mark } };
}

/** People talk in a thread, and the host starts a vote from its last message. */
export function startFromMessage(crowd: Crowd): Start {
  const { world, channel } = crowd;
  const thread = `talk-${channel.id}`;
  const host = crowd.member(crowd.host);
  const talkers = crowd.people.filter(({ part }) => part === "player" || part === "host");
  const discussion = talkers.map((person) => crowd.member(person, thread).posting().mark);
  const message = { id: `m${world.serial()}`, text: `Which tree do we plant?\n${QUOTABLE}`, files: [] };
  const author = {
    id: crowd.host.id,
    profile: () => senderOf(crowd.host, world).profile(),
    hasRole: async () => false,
  };
  const request = { kind: "start-from" as const, message, author, thread: channel.placeOf(thread) };
  const proceed = async () => {
    let { reply } = (await insist(world, host.deed({ command: "start", request }))) ?? {};
    const review = reply?.kind === "cards" && offersOf(reply.cards[0]).get("edit-start")?.[0];
    if (review) ({ reply } = (await insist(world, host.pressing(review), 1)) ?? {});
    if (reply?.kind === "form") await insist(world, host.filling(reply.form), 2);
  };
  proceed();
  return { invited: [], brought: { discussion }, mayBeLost: true };
}

/** People suggest topics for a schedule to take, and manage it. */
export function tendSchedule(crowd: Crowd): void {
  const { dice, faults } = crowd.world;
  for (const person of crowd.people.filter(({ part }) => part !== "voter")) {
    const member = crowd.member(person);
    const errands = person.part === "moderator" ? ["topics", "topics", "topics"] : ["topics"];
    if (dice.chance(0.25)) errands.push("schedule");
    for (const name of errands) member.later(dice.lapse(5000, 300_000), () => typeCommand(crowd, member, name));
  }
  if (!faults.strikes("flood of topics")) return;
  const moderator = crowd.the("moderator");
  for (let tree = 0; tree < MORE_THAN_A_PAGE; tree++) {
    moderator.later(5000, () => moderator.do(moderator.typing("topics", { suggest: `Plant tree number ${tree}` })));
  }
}
