import { describe, expect, test, vi } from "vitest";
import {
  Agent,
  Arena,
  ConversationEnvironment,
  conversation,
  createArena,
  Moderator,
  Orchestrator,
} from "../../src/index.js";
import { ScriptedProvider } from "../../src/testing/index.js";

const panel = (...names) =>
  names.map((name) => new Agent(name, "", new ScriptedProvider(() => `I am ${name} indeed.`)));
const lastPrompt = ({ prompts }) => JSON.stringify(prompts.at(-1));

async function played(environment, agents, turns) {
  return new Arena(agents, new Orchestrator(environment), environment).run(turns);
}

describe("ConversationEnvironment", () => {
  test("lets agents hear each other, while an agent's observation is its own lines", async () => {
    const [environment, agents] = [new ConversationEnvironment("Night trains."), panel("Alice", "Bob")];
    await played(environment, agents, 3);
    expect(lastPrompt(agents[0].provider)).toContain("I am Bob indeed.");
    expect(lastPrompt(agents[0].provider)).toContain("Night trains.");
    expect(environment.getObservation("Bob")).toEqual([{ role: "Bob", content: "I am Bob indeed." }]);
    expect(environment.getObservation(null)).toHaveLength(3);
  });

  test.each([
    ["its own lines", (lines) => lines],
    ["nothing", () => undefined],
  ])("obeys a subclass that shows an agent %s", async (_, show) => {
    class Booths extends ConversationEnvironment {
      getObservation(name) {
        return show(super.getObservation(name));
      }
    }
    const agents = panel("Alice", "Bob");
    await played(new Booths(), agents, 3);
    expect(lastPrompt(agents[0].provider)).not.toContain("Bob");
  });

  test.each([
    ["turn", 6],
    ["round", 2],
  ])("with the period %s asks its moderator %i times in two rounds of three", async (period, checks) => {
    const provider = new ScriptedProvider(() => "No. Nobody wins the game yet.");
    const moderator = new Moderator("You chair.", "Is it won?", ["wins the game"], period, provider);
    const { ending } = await played(new ConversationEnvironment("", moderator), panel("A", "B", "C"), 6);
    expect(ending).toBe("max-steps");
    expect(provider.prompts).toHaveLength(checks);
    expect(lastPrompt(provider)).toContain("I am C indeed.");
  });

  test("keeps the verdict out of its messages", async () => {
    const moderator = new Moderator(
      "You chair.",
      "Over?",
      ["yes"],
      "turn",
      new ScriptedProvider(["All eyes on B.", "YES."]),
    );
    const environment = new ConversationEnvironment("", moderator);
    expect((await played(environment, panel("A", "B"))).result.verdict).toBe("YES.");
    expect(environment.messages.map(({ role }) => role)).toEqual(["A", "B"]);
  });

  test("keeps a long conversation's prompt within the context", async () => {
    const agents = panel("A", "B");
    await played(new ConversationEnvironment(), agents, 4000);
    expect(lastPrompt(agents[0].provider).length).toBeLessThan(8192 * 4);
  });

  test("prints its messages", () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const environment = new ConversationEnvironment();
    environment.addMessage("Alice", "Hello.");
    environment.print();
    expect(log).toHaveBeenCalledWith([{ role: "Alice", content: "Hello." }]);
    log.mockRestore();
  });
});

describe("the conversation in chat", () => {
  async function held(options, script, agents = panel("A", "B")) {
    const moderator = script && new ScriptedProvider(script);
    const arena = createArena(conversation, { options: { topic: "Night trains", ...options }, agents, moderator });
    const { result, events } = await arena.run();
    const count = (kind) => events.filter((event) => event.kind === kind).length;
    return { result, moderator, speeches: count("moved"), tasks: count("performed") };
  }

  test("ends when the moderator says so, with a verdict", async () => {
    const { result, speeches, moderator } = await held({ until: "they name a route" }, [
      "No, yes is far off.",
      "**Yes.**",
      "Oslo it is.",
    ]);
    expect(speeches).toBe(4);
    expect(result).toMatchObject({ reason: "The moderator closed it in round 2.", verdict: "Oslo it is." });
    expect(JSON.stringify(moderator.prompts[0])).toContain("they name a route");
  });

  test("can be ended after any turn", async () => {
    expect((await held({ check: "turn" }, ["Yesterday's news.", "No.", "Answer: yes", "Done."])).speeches).toBe(3);
  });

  test.each([
    ["round", ["No.", "They differ."]],
    ["never", ["They differ."]],
  ])("checked each %s, has a verdict at its round limit too", async (check, replies) => {
    const { result, speeches } = await held({ rounds: 2, check }, replies);
    expect(speeches).toBe(4);
    expect(result).toMatchObject({ reason: "It reached its limit of 2 rounds.", verdict: "They differ." });
  });

  test("falls back on the moderator's ruling if the summing up fails", async () => {
    expect((await held({}, ["Yes, they agree.", "", ""])).result.verdict).toBe("Yes, they agree.");
  });

  test("with no model asks for one once, plays to its limit and says why there is no verdict", async () => {
    const { result, speeches, tasks } = await held({ rounds: 3 }, undefined);
    expect([speeches, tasks]).toEqual([6, 1]);
    expect(result.reason).toContain("There is no verdict. No model is set");
  });

  test.each([
    [conversation.version, 1],
    [1, 3],
  ])("on version %i, three rounds of which only the first has speeches bring %i checks", async (version, checks) => {
    const agents = ["A", "B"].map((name) => {
      const speeches = [`${name} has said it all.`];
      return new Agent(name, "", new ScriptedProvider(() => speeches.pop() ?? ""));
    });
    const moderator = new ScriptedProvider(() => "No.");
    await createArena({ ...conversation, version }, { options: { topic: "Night trains" }, agents, moderator }).run();
    expect(moderator.prompts.filter((prompt) => JSON.stringify(prompt).includes("Is it over?"))).toHaveLength(checks);
  });

  test("spends nothing on a moderator when nobody speaks", async () => {
    const mute = ["A", "B"].map((name) => new Agent(name, "", new ScriptedProvider(() => "")));
    expect(await held({}, [], mute)).toMatchObject({ tasks: 0, result: { reason: "Nobody spoke." } });
  });
});
