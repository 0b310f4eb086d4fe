import { expect, test, vi } from "vitest";
import { ArenaState } from "../../src/bot/arena/state.js";
import { ChatError, type Input, type Listener } from "../../src/bot/chat/index.js";
import { Outages } from "../../src/bot/runtime/outages.js";
import type { Services } from "../../src/bot/services.js";
import { COLOURS, targetOf } from "../../src/bot/view/layout.js";
import { Visibility } from "../../src/core/visibility.js";
import { FairQueue } from "../../src/models/queue.js";
import { isOfSchedule } from "./channel.js";
import type { Breach } from "./checks/index.js";
import { playWorld } from "./play-world.js";
import { simulatedCatalog } from "./programme.js";
import type { Setting } from "./world.js";

// Each test breaks the bot in one way, and expects the check of that guarantee to notice. The world in which it
// does is then played with a sound bot, and must pass.

const MOST_WORLDS = 30;
const catalog = await simulatedCatalog();

async function expectBreach(
  check: Breach["check"],
  detail: RegExp,
  focus: Setting["focus"],
  sabotage?: Setting["sabotage"],
) {
  const found: string[] = [];
  let world = -1;
  while (!found.some((each) => detail.test(each)) && ++world < MOST_WORLDS) {
    const { breaches } = await playWorld("sabotage", world, { catalog, focus, sabotage });
    found.push(...breaches.flatMap((breach) => (breach.check === check ? breach.detail : [])));
  }
  expect(found).toContainEqual(expect.stringMatching(detail));

  vi.restoreAllMocks();
  expect((await playWorld("sabotage", world, { catalog, focus })).breaches).toEqual([]);
}

/** Puts `handle` between each platform and the bot. */
function intercepting(handle: (input: Input, bot: Listener) => ReturnType<Listener["handle"]>) {
  return ({ chats }: Services) => {
    for (const chat of chats) {
      const connect = chat.connect.bind(chat);
      chat.connect = (bot) => connect({ ...bot, handle: (input) => handle(input, bot) });
    }
  };
}

function takingEveryoneFor(changes: object) {
  return intercepting((input, bot) => {
    const profile = async () => ({ ...(await input.sender.profile()), ...changes });
    return bot.handle({ ...input, sender: { ...input.sender, profile } });
  });
}

/** Has the bot forget that it has opened arenas under such keys. */
function forgetKeys({ inputs }: Services["store"], prefix: string) {
  const has = inputs.has.bind(inputs);
  inputs.has = (platform, id) => !id.startsWith(prefix) && has(platform, id);
}

const SENT = { kind: "cards", cards: [{ body: [{ kind: "line", spans: ["Sent."] }] }] };
const BALLOTS = { fixtures: /voting: ballot/ };
const SPEECHES = { fixtures: /debate: quick/ };
const DUELS = { fixtures: /^dilemma/, channels: 6 };
const DAILY = { fixtures: /schedule: daily$/, channels: 1 };
const FORGETTING = { fixtures: /voting: floor/, faults: ["member asks to be forgotten"] };

test("a speech is receipted and not passed on", () =>
  expectBreach(
    "no receipted input is lost",
    /not in the log/,
    SPEECHES,
    intercepting(async (input, bot) => (input.request.kind === "submit" ? SENT : bot.handle(input))),
  ));

test("a ballot is receipted and not written", () =>
  expectBreach("every ballot counts once", /was sent/, BALLOTS, ({ store: { votes } }) => {
    const cast = votes.cast.bind(votes);
    let ballots = 0;
    votes.cast = (...details) => (++ballots % 3 === 0 ? undefined : cast(...details));
  }));

test.each([
  ["loses an approval", /"approve"/, (ballot) => ballot.approve?.length > 1 && { approve: ballot.approve.slice(1) }],
  [
    "has its scores on the wrong options",
    /"scores"/,
    ({ scores }) => {
      const values = Object.values(scores ?? {}).reverse();
      return scores && { scores: Object.fromEntries(Object.keys(scores).map((name, at) => [name, values[at]])) };
    },
  ],
])("a ballot %s", (_, detail, spoil) =>
  expectBreach("every ballot counts once", detail, BALLOTS, ({ store: { votes } }) => {
    const cast = votes.cast.bind(votes);
    votes.cast = (key, voter, vote, name) =>
      cast(key, voter, { ...vote, ballot: (vote.ballot && spoil(vote.ballot)) || vote.ballot }, name);
  }),
);

test("a person's second upvote is receipted and not passed on", () => {
  const upvoted = new WeakMap<Listener, Set<string>>();
  return expectBreach(
    "no receipted input is lost",
    /"upvote"/,
    { fixtures: /debate: oxford/ },
    intercepting(async (input, bot) => {
      const { command, arenaId } = input.request.kind === "press" ? targetOf(input.request.id) : {};
      if (command !== "upvote") return bot.handle(input);
      const [known, voter] = [upvoted.get(bot) ?? new Set(), `${arenaId} ${input.sender.id}`];
      if (known.has(voter)) {
        const { id } = input.request;
        return known.has(`${voter} ${id}`) ? bot.handle(input) : SENT;
      }
      const reply = await bot.handle(input);
      if (reply && !reply.refused) upvoted.set(bot, known.add(voter).add(`${voter} ${input.request.id}`));
      return reply;
    }),
  );
});

test("the bot forgets which inputs it has taken", () =>
  expectBreach(
    "no input counts twice",
    /./,
    { fixtures: /voting: floor/, faults: ["input delivered twice"] },
    ({ store }) => forgetKeys(store, ""),
  ));

test("the bot forgets which starts it has taken", () =>
  expectBreach(
    "every start opens one arena",
    /came of them/,
    { ...BALLOTS, faults: ["input delivered twice"] },
    ({ store }) => forgetKeys(store, ""),
  ));

test("a doubtful post is sent again unchecked", () =>
  expectBreach(
    "no post is doubled",
    /twice/,
    { ...BALLOTS, faults: ["chat 5xx after it took effect"] },
    ({ chats }) => {
      for (const chat of chats) chat.find = async () => null;
    },
  ));

test("a speech is queued twice", () =>
  expectBreach("no post is doubled", /shown twice/, SPEECHES, ({ store: { outbox } }) => {
    const add = outbox.add.bind(outbox);
    outbox.add = (id, post, now) => {
      add(id, post, now);
      if (post.purpose === "speech") add(id, post, now);
    };
  }));

test("the newest post is sent first", () =>
  expectBreach("posts arrive in order", /out of order/, SPEECHES, ({ store: { outbox } }) => {
    const get = outbox.sql.get.bind(outbox.sql);
    outbox.sql.get = (sql, ...values) =>
      get(sql.replace(/(outbox_due .* ORDER BY id) LIMIT/s, "$1 DESC LIMIT"), ...values);
  }));

test("a post is marked as sent and never made", () =>
  expectBreach("posts arrive in order", /never arrived/, BALLOTS, ({ chats }) => {
    for (const chat of chats) {
      const post = chat.post.bind(chat);
      chat.post = async (place, card, key) => (card.title === undefined ? "nowhere" : post(place, card, key));
    }
  }));

test("a stop waits behind the speeches before it", () =>
  expectBreach(
    "posts arrive in order",
    /after it was stopped/,
    { fixtures: /voting: floor/, faults: ["chat 429", "host steps in"], errands: 12 },
    ({ store }) => {
      store.outbox.dropUnsent = () => {};
    },
  ));

test("the bot works to higher caps than it was given", () =>
  expectBreach(
    "no cap is exceeded",
    /billed/,
    { fixtures: /werewolf/, faults: ["tight budget"], channels: 1 },
    (services) => {
      const ample = { tokens: 10_000_000 };
      services.policy = { ...services.policy, budgets: { arena: ample, personDay: ample, spaceDay: ample } };
    },
  ));

test("the bot has no cap over all servers", () =>
  expectBreach(
    "no cap is exceeded",
    /botDay/,
    { fixtures: /werewolf/, faults: ["tight budget"], channels: 10 },
    (services) => {
      const { spaceDay } = services.policy.budgets;
      const ample = { tokens: 10_000_000 };
      services.policy = { ...services.policy, budgets: { arena: ample, personDay: ample, spaceDay } };
    },
  ));

test("a model is asked again for a reply that was saved", () =>
  expectBreach("no saved reply is asked for again", /again/, SPEECHES, ({ cast, clock }) => {
    for (const { provider } of cast.models.values()) {
      const query = provider.query.bind(provider);
      provider.query = (...request) => {
        clock.after(30_000, () => query(...request).catch(() => {}));
        return query(...request);
      };
    }
  }));

test("no deadline wakes an arena", () =>
  expectBreach("every arena ends or says why not", /stuck/, { ...BALLOTS, channels: 1 }, ({ store }) => {
    store.arenas.due = () => [];
  }));

test("a refused token is taken for a missing permission", () =>
  expectBreach(
    "every arena ends or says why not",
    /for an outage/,
    { ...SPEECHES, faults: ["token refused"], channels: 6 },
    ({ chats }) => {
      for (const chat of chats) {
        const post = chat.post.bind(chat);
        chat.post = (...details) =>
          post(...details).catch(({ message }) => Promise.reject(new ChatError("forbidden", message)));
      }
    },
  ));

test.each([
  ["a secret", /is public/, { fixtures: /werewolf/, channels: 1 }],
  ["a pass", /private pass/, { fixtures: /consensus/ }],
])("the visibility filter lets %s through", (_, detail, focus) => {
  vi.spyOn(Visibility.prototype, "event").mockImplementation(function (ref) {
    return this.log[ref];
  });
  return expectBreach("no secret is public", detail, focus);
});

test("a query fails", () =>
  expectBreach("only injected errors are logged", /no such table/, DAILY, ({ store }) => {
    store.topics.queue = () => store.connection.db.prepare("SELECT * FROM topic").all();
  }));

test("a schedule does not move on when it opens", () =>
  expectBreach("every occurrence opens once", /opened 2 times/, DAILY, ({ store }) => {
    const save = store.schedules.save.bind(store.schedules);
    let openings = 0;
    store.schedules.save = (schedule) => (schedule.openedAt && ++openings === 1 ? schedule.id : save(schedule));
    forgetKeys(store, "schedule:");
  }));

test("no schedule is woken", () =>
  expectBreach("every occurrence opens once", /did not open/, DAILY, ({ store }) => {
    store.schedules.due = () => [];
  }));

test("a schedule with no topic announces itself as if all were well", () =>
  expectBreach(
    "every occurrence opens once",
    /nobody was told/,
    { fixtures: /from the queue/, channels: 1 },
    ({ chats }) => {
      for (const chat of chats) {
        const post = chat.post.bind(chat);
        chat.post = (place, card, key) =>
          post(place, isOfSchedule({ key }) ? { ...card, colour: COLOURS.lobby } : card, key);
      }
    },
  ));

test("a schedule takes no notice when the clocks change", () =>
  expectBreach("every occurrence opens once", /minutes late|opened 2 times/, DAILY, ({ store: { schedules } }) => {
    const save = schedules.save.bind(schedules);
    schedules.save = (schedule) => save({ ...schedule, zone: "Etc/GMT-1" });
  }));

test("a match is opened without its row", () =>
  expectBreach(
    "every match is opened and heard once",
    /opened twice/,
    { fixtures: /tournament/, channels: 1 },
    ({ store }) => {
      const add = store.matches.add.bind(store.matches);
      let matches = 0;
      store.matches.add = (...details) => ++matches === 1 || add(...details);
      forgetKeys(store, "match ");
    },
  ));

test("a tournament is not told how its matches end", () =>
  expectBreach(
    "every match is opened and heard once",
    /not heard/,
    { fixtures: /tournament/, channels: 1 },
    ({ store }) => {
      store.matches.unheard = () => [];
    },
  ));

test.each(["voting: ballot", "battle"])("the time of an outage is not given back to a %s", (fixture) => {
  vi.spyOn(Outages.prototype, "of").mockReturnValue([]);
  const faults = ["dropped connection", "server unavailable"];
  return expectBreach("no deadline passes during an outage", /dropped|unavailable/, {
    fixtures: new RegExp(fixture),
    faults,
    channels: 6,
  });
});

test("the bot never finds out that the line is cut", () => {
  const focus = { ...BALLOTS, faults: ["silent cut", "token refused"], channels: 6 };
  return expectBreach("no deadline passes during an outage", /cut|token/, focus, ({ chats }) => {
    for (const chat of chats) chat.probe = async () => true;
  });
});

test("a full disk is not taken for an outage", () =>
  expectBreach(
    "no deadline passes during an outage",
    /full disk/,
    { ...BALLOTS, faults: ["full disk"], channels: 6 },
    ({ store }) => {
      store.onRefusal = () => {};
    },
  ));

test("the model serves whoever came first", () => {
  const { run } = FairQueue.prototype;
  vi.spyOn(FairQueue.prototype, "run").mockImplementation(function (work, _lane, signal) {
    return run.call(this, work, undefined, signal);
  });
  return expectBreach("no server starves another", /waited/, { ...SPEECHES, faults: ["flood of starts"], channels: 6 });
});

test("a win goes on the ladder in the host's name", () =>
  expectBreach("nobody wins by another's play", /rated first/, DUELS, ({ store: { placings } }) => {
    const replace = placings.replace.bind(placings);
    placings.replace = (record, earned) =>
      replace(
        record,
        earned.map((each) => (each.place === 1 ? { ...each, kind: "person", player: record.host.id } : each)),
      );
  }));

test("a result names whoever has a seat at the end", () =>
  expectBreach(
    "nobody wins by another's play",
    /moves of another/,
    { ...SPEECHES, faults: ["latecomer takes a seat"], channels: 6 },
    ({ store }) => {
      const add = store.outbox.add.bind(store.outbox);
      const seated = store.connection.db.prepare("SELECT person_name FROM seats WHERE arena_id = ?").pluck();
      store.outbox.add = (id, post, now) =>
        add(
          id,
          post.purpose === "result" ? { ...post, card: { ...post.card, title: seated.all(id).join() } } : post,
          now,
        );
    },
  ));

test("staying away is no forfeit", () => {
  vi.spyOn(ArenaState.prototype, "fairPlay", "get").mockReturnValue(false);
  return expectBreach("nobody wins by another's play", /never came/, { ...DUELS, faults: ["player never comes"] });
});

test("a discussion is not tied to its arena", () =>
  expectBreach("every source is kept", /0 copies/, { fixtures: /from a message/, channels: 1 }, ({ store }) => {
    store.sources.claim = () => {};
  }));

test("a forgotten person's words stay in the log", () =>
  expectBreach("the forgotten leave no trace", /in the database/, FORGETTING, ({ store }) => {
    store.erasure.replaceEvent = () => {};
  }));

test("a forgotten person's posts stay up", () =>
  expectBreach("the forgotten leave no trace", /still stands/, FORGETTING, ({ store }) => {
    store.outbox.revise = () => {};
  }));

test("a live arena does not hide a forgotten person", () =>
  expectBreach("the forgotten leave no trace", /reply to \w+'s "export"/, FORGETTING, ({ store }) => {
    store.leavers.add = () => {};
  }));

test("a ban is not looked up", () =>
  expectBreach(
    "nobody gains by misbehaving",
    /a banned member/,
    { ...BALLOTS, faults: ["member is banned"] },
    ({ store }) => {
      store.members.isBanned = () => false;
    },
  ));

test("it is forgotten who was replaced", () =>
  expectBreach(
    "nobody gains by misbehaving",
    /a replaced player/,
    { ...SPEECHES, faults: ["member is replaced"] },
    ({ store: { arenas } }) => {
      const save = arenas.save.bind(arenas);
      arenas.save = (record, wakeup) => {
        record.attendance.removed = [];
        save(record, wakeup);
      };
    },
  ));

test("nobody is taken to be muted", () =>
  expectBreach(
    "nobody gains by misbehaving",
    /a muted member/,
    { fixtures: /voting: floor/ },
    takingEveryoneFor({ muted: false }),
  ));

test("everyone is taken for a moderator", () =>
  expectBreach("nobody gains by misbehaving", /a host's power/, SPEECHES, takingEveryoneFor({ moderator: true })));

test("a playing host is taken for a moderator", () => {
  const focus = { fixtures: /connect4/, faults: ["playing host referees"] };
  return expectBreach("nobody gains by misbehaving", /a playing host/, focus, takingEveryoneFor({ moderator: true }));
});

test("an invitation holds no seat", () =>
  expectBreach(
    "nobody gains by misbehaving",
    /a stranger/,
    { fixtures: /dilemma/ },
    intercepting((input, bot) => {
      const { kind, values: { invite: _, ...values } = {} } = input.request;
      return bot.handle(kind === "command" ? { ...input, request: { ...input.request, values } } : input);
    }),
  ));

test("a host's live arenas are not counted", () =>
  expectBreach(
    "nobody gains by misbehaving",
    /live arenas/,
    { ...BALLOTS, faults: ["flood of starts"] },
    ({ store }) => {
      store.arenas.countLiveOf = () => 0;
    },
  ));
