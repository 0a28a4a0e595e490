// The page agrees with the command line: on best plans, on random trips, and on the way to the goal.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Browser, bestPlan, checkPlans, shipped } from "./harness.js";
import { Keys, Pointer, copiedPlan, status, waiting } from "./players.js";

const browser = await Browser.launch();
after(() => browser.close());

const made = {
  "a compulsory island, kinds and decimal times": `people = { Ant = 2, Bee = 1, Cow = 1 }\nisland = "compulsory"
    times = { Ant = 0.1, Bee = 0.2, Cow = 1.25 }\n[[rule]]\ntogether = ["Ant", "Cow"]\nunless = ["Bee"]\nwhere = "boat"`,
  "a boat that must end at home": `people = { Porter = 3, Scout = 2 }\nload = 2\nweights = { Porter = 2, Scout = 1 }
    goal = { far = ["Porter"], near = ["Scout"], boat = "near" }`,
  "outnumbering with a guardian": `people = { Keeper = 1, Ferret = 2, Rabbit = 4 }\nboat = 3\nrowers = ["Keeper"]
    [[rule]]\ngroup = "Ferret"\nmust_not_outnumber = "Rabbit"\nmargin = 1\nunless = ["Keeper"]`,
};
const puzzles = [
  ...shipped.map((file) => [file, file]),
  ...Object.entries(made).map(([name, text]) => [name, browser.write("toml", text)]),
];

/** Numbers below a limit, the same in every run. */
function seeded(seed) {
  return (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
}

const destinations = (page) =>
  page.evaluate(() => {
    const choices = [...document.querySelectorAll('[role="radiogroup"] label')];
    return choices.map(({ textContent }) => /near|island|far/.exec(textContent)?.[0]);
  });

const litRule = (page) =>
  page.evaluate(() => {
    const lit = document.querySelector("li[aria-current]");
    return lit && { number: [...lit.parentElement.children].indexOf(lit) + 1, text: lit.textContent };
  });

/** Tries random trips. Gives each plan that it tried, with the rule that the page lit for its last trip. */
async function wander(page, pointer, hasIsland, seats, random) {
  const [plan, tried] = [[], []];
  let said = "";
  while (tried.length < 20 && !said.startsWith("Solved")) {
    const ashore = await waiting(page);
    const size = 1 + random(Math.min(seats, ashore.length));
    const crew = Array.from({ length: size }, () => ashore.splice(random(ashore.length), 1)[0]);
    const choices = hasIsland ? await destinations(page) : [];
    const trip = hasIsland ? { crew, to: choices[random(choices.length)] } : crew;
    await pointer.trip({ crew, to: trip.to }, hasIsland);
    const lit = await litRule(page);
    said = await status(page);
    tried.push({ plan: [...plan, trip], lit, said });
    if (!lit) plan.push(trip);
    else await pointer.emptyBoat();
  }
  return tried;
}

for (const [name, puzzle] of puzzles) {
  test(name, () =>
    browser.play([puzzle], async (page) => {
      const plan = bestPlan(puzzle);
      const hasIsland = await page.getByRole("radiogroup").isVisible();
      const pointer = await Pointer.on(page);

      for (const player of [pointer, await Keys.on(page)]) {
        await player.follow(plan, hasIsland);
        assert.match(await status(page), new RegExp(`^Solved in ${plan.length} trips.* possible!$`));
        const [verdict] = checkPlans(puzzle, [await copiedPlan(page)]);
        assert.deepEqual([verdict.optimal, verdict.length], [true, plan.length]);
        await pointer.click("Restart");
      }

      const seats = Math.max(...plan.map(({ crew }) => crew.length));
      const tried = await wander(page, pointer, hasIsland, seats, seeded(20240 + plan.length));
      const verdicts = checkPlans(
        puzzle,
        tried.map((attempt) => attempt.plan),
      );
      for (const [index, { lit, said, plan: trips }] of tried.entries()) {
        const { failed_trip, reason, legal } = verdicts[index];
        assert.equal(failed_trip ?? null, lit ? trips.length : null, JSON.stringify(trips));
        assert.equal(said.startsWith("Solved"), legal);
        for (const words of lit ? [said, reason] : []) {
          assert.ok(words.includes(`rule ${lit.number}: ${lit.text.replace(/\.$/, "")}`), words);
        }
      }

      // From wherever that ended, the hints bring the goal one trip nearer each time.
      let left = Infinity;
      for (let hints = 0; hints < 6 && !(await status(page)).startsWith("Solved"); hints++) {
        await pointer.click("Hint");
        const trips = Number(/best plan takes (\d+) trip/.exec(await status(page))[1]);
        assert.ok(left === Infinity || trips === left - 1);
        left = trips;
        await pointer.click("Hint");
        await pointer.click("Cross");
        assert.equal((await status(page)).startsWith("Solved"), left === 1);
      }
    }),
  );
}
