import type { Channel, Message } from "./channel.js";
import { oddsInPublic, weightWhenCalled } from "./habits.js";
import { Member } from "./member.js";
import { chooseOffer, deadlineOn, type Offer, offersOf } from "./offers.js";
import { nameFor, type Part, type Person } from "./people.js";
import { typeCommand } from "./typed-commands.js";
import type { World } from "./world.js";

/** The commands that someone may type in place of pressing a control. */
const TYPED_FOR = { cast: "vote", mark: "vote", chime: "say", fill: "say" };
const TYPABLE = new Set(["join", "leave", "begin", "say", "pass", "propose", "ask", "view", "next", "manage resume"]);

/** The people of one channel. They know nothing of its arenas but what the cards show and offer. */
export class Crowd {
  readonly people: Person[];
  readonly host: Person;
  /** Those whom a host may name: to invite, seat or ban them. */
  readonly nameable: Person[];
  /** The latest message that has offered Manage, and every arena that one has. */
  status?: Message;
  readonly arenaIds: number[] = [];
  readonly #seen = new Set<string>();
  /** Those who ignore every card from their first ping on, and those of them who have had it. */
  readonly #fickle: Person[];
  readonly #gone = new Set<Person>();

  constructor(
    readonly world: World,
    readonly channel: Channel,
  ) {
    const { dice } = world;
    const some = (part: Part, most: number): Part[] => Array(dice.below(most + 1)).fill(part);
    const parts = ["host", ...some("player", 3), ...some("voter", 2), ...some("pest", 1), "moderator"] as Part[];
    this.people = parts.map((part) => {
      const serial = world.serial();
      const muted = part === "pest" && dice.chance(0.4);
      return { id: `id${serial}x`, name: nameFor(part, serial), part, muted, locale: dice.pick([undefined, "en-GB"]) };
    });
    for (const person of this.people) world.people.set(person.id, person);
    [this.host] = this.people;
    this.nameable = this.people.filter(({ part }) => part === "player" || part === "pest");
    this.#fickle = this.nameable.filter(() => world.faults.strikes("player never comes"));
    channel.onShown = (message, how) => this.#notice(message, how);
  }

  member(person: Person, thread = this.channel.home): Member {
    return new Member(this.world, this.channel, person, thread);
  }

  /** The first who has this part, if anyone has. */
  the(part: Part): Member | undefined {
    const person = this.people.find((each) => each.part === part);
    return person && this.member(person);
  }

  #notice(message: Message, how: "posted" | "edited"): void {
    const { id, key, card, thread } = message;
    const { world, channel } = this;
    const { dice } = world;
    world.trace(channel.id, how, id, key, thread, card);
    if (world.deserted) return;
    const offers = offersOf(card, world.counts);
    const managed = offers.get("manage show")?.[0].arenaId;
    if (managed) this.status = message;
    if (managed && !this.arenaIds.includes(managed)) this.arenaIds.push(managed);
    for (const [command, alike] of offers) {
      const offered = `${command} ${alike[0].arenaId} ${alike[0].step} ${alike[0].label}`;
      if (how === "edited" && this.#seen.has(offered)) continue;
      this.#seen.add(offered);
      const isWanted = [`pressed: ${command}`, `typed: ${command}`, `button: ${alike[0].label}`].some((name) =>
        world.wants(name),
      );
      const odds = (part: Part) => oddsInPublic(channel, part, alike[0], isWanted);
      for (const person of this.people.filter(({ part }) => dice.chance(odds(part)))) {
        // A host who began at once would leave nobody time to join.
        this.#takeUp(this.member(person, thread), dice.pick(alike), command === "begin" ? 15_000 : 0);
      }
    }
    if (how === "edited") return;
    for (const person of this.people.filter(({ id }) => card.ping?.some((pinged) => pinged.id === id))) {
      const offer = chooseOffer(dice, offers, weightWhenCalled);
      if (offer && this.#fickle.includes(person)) this.#gone.add(person);
      if (offer && dice.chance(0.95)) this.#takeUp(this.member(person, thread), offer);
    }
  }

  /** With the control, with a command, or with a message in the thread. */
  #takeUp(member: Member, offer: Offer, waitMs = 0): void {
    const { dice } = this.world;
    const { command, arenaId } = offer;
    if (this.#gone.has(member.person)) return;
    member.later(waitMs + this.#delay(), () => {
      const posts = member.thread !== null && dice.chance({ say: 0.2, chime: 0.6 }[command] ?? 0);
      const typed = TYPABLE.has(command) ? command : TYPED_FOR[command];
      if (posts) member.post();
      else if (typed && arenaId && dice.chance(this.world.wants(`typed: ${typed}`) ? 0.6 : 0.12))
        typeCommand(this, member, typed, arenaId);
      else member.press(offer);
    });
  }

  #delay(): number {
    const { dice, faults, timeline } = this.world;
    if (faults.strikes("late click")) return dice.lapse(60_000, 600_000);
    const deadline = this.status && deadlineOn(this.status.card);
    if (deadline && faults.strikes("click on the deadline")) return deadline - timeline.now() + dice.below(24) - 16;
    return dice.lapse(300, 15_000);
  }
}
