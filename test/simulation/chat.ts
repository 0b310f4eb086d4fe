import { type Chat, ChatError, type Listener, type Place } from "../../src/bot/chat/index.js";
import { type Channel, PLATFORMS, type PlatformName } from "./channel.js";
import { inputOf, senderOf } from "./courier.js";
import type { Life } from "./life.js";
import type { World } from "./world.js";

/** What every request fails with in an outage. */
export const UNREACHABLE = "No answer.";

export interface SimulatedChat extends Chat {
  /** Null unless it is connected. */
  listener: Listener | null;
}

/** One process's connection to a platform. Each request takes time, and can fail on its way there or back. */
export function simulatedChat(world: World, life: Life, platform: PlatformName): SimulatedChat {
  const { dice, faults, channels, outages } = world;
  const { longestBody, ...traits } = PLATFORMS[platform];
  const travel = () => life.wait(dice.lapse(5, 400));

  async function send<T>({ space, channel }: Place, effect: (channel: Channel) => T): Promise<T> {
    await travel();
    const outage = outages.at(platform, space);
    if (outage) throw new ChatError(outage.cause === "token refused" ? "signed-out" : "doubtful", UNREACHABLE);
    life.risk("crash before a send");
    if (faults.strikes("chat 429")) throw new ChatError("rate-limited", "Slow down.", dice.lapse(200, 90_000));
    if (faults.strikes("chat 5xx before it took effect")) throw new ChatError("doubtful", "Bad gateway.");
    const value = effect(channels.get(channel));
    life.risk("crash after a send");
    if (!faults.strikes("chat 5xx after it took effect")) return travel().then(() => value);
    await life.wait(dice.lapse(100, 150_000));
    throw new ChatError("doubtful", "Gateway timeout.");
  }

  return {
    platform,
    ...traits,
    listener: null,
    async connect(listener) {
      await travel();
      while (outages.at(platform)) await life.wait(5000);
      this.listener = listener;
      for (const space of outages.unavailableOn(platform)) listener.notice({ kind: "disconnected", space });
    },
    async disconnect() {
      this.listener = null;
    },
    isOnline() {
      return this.listener !== null && outages.at(platform)?.cause !== "dropped connection";
    },
    probe: () =>
      travel().then(
        () => !outages.at(platform),
        () => false,
      ),
    obstacle: async () => null,
    pingObstacle: async () => null,
    async isMember(space, personId) {
      await travel();
      return !world.people.get(personId).departed || outages.at(platform, space) !== undefined;
    },
    async senderAt(place, { id }) {
      const person = await send(place, () => world.people.get(id));
      return person.departed ? null : senderOf(person, world);
    },
    hears: () => true,
    history: (place, afterId) =>
      send(place, (channel) => {
        const since = channel.messages.find(({ id }) => id === afterId)?.at ?? 0;
        const typed = [...channel.typed.values()].filter(({ thread, at }) => thread === place.thread && at >= since);
        return { messages: typed.map((deed) => inputOf(deed, world)), whole: true };
      }).catch((error) => {
        channels.get(place.channel).historyWithheld = true;
        throw error;
      }),
    fits: ({ body }) => JSON.stringify(body).length <= longestBody,
    post: (place, card, key) => send(place, (channel) => channel.post(place.thread, card, key)),
    find: (place, key, sinceMs) => send(place, (channel) => channel.find(place.thread, key, sinceMs)),
    edit: (place, id, card) => send(place, (channel) => channel.edit(place.thread, id, card)),
    remove: (place, id) => send(place, (channel) => channel.remove(place.thread, id)),
    openThread: (place, id) => send(place, (channel) => channel.openThread(id)),
    linkTo: () => null,
  };
}
