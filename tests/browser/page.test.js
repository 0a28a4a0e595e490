// What the page does besides judging trips.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { Browser, bestPlan, checkPlans, project, shipped, tripbound } from "./harness.js";
import { Pointer, button, copiedPlan, press, status, waiting } from "./players.js";

const browser = await Browser.launch();
after(() => browser.close());

const WOLF = "puzzles/wolf-goat-cabbage.toml";

test("a full boat and an empty one are refused by the rule of the seats", () =>
  browser.play([WOLF], async (page) => {
    await press(page, "Cross");
    assert.match(await status(page), /^Nobody would go, which breaks rule 1/);
    await press(page, "Farmer", "Goat", "Wolf");
    assert.match(await status(page), /^Wolf would be one too many, which breaks rule 1/);
    assert.deepEqual(await waiting(page), ["Wolf", "Cabbage"]);
  }));

test("undo, restart and a reload", () =>
  browser.play([WOLF], async (page) => {
    await press(page, "Farmer", "Goat", "Cross", "Farmer", "Cross", "Wolf");
    await page.reload();
    assert.equal(await button(page, "Wolf").getAttribute("aria-pressed"), "true");
    assert.deepEqual(JSON.parse(await copiedPlan(page)), [["Farmer", "Goat"], ["Farmer"]]);
    await press(page, "Undo");
    assert.deepEqual(await waiting(page), ["Farmer", "Goat"]);
    await press(page, "Restart");
    await page.reload();
    assert.deepEqual(await waiting(page), ["Farmer", "Wolf", "Goat", "Cabbage"]);
  }));

test("a stored game opens, and a damaged one as far as it is legal", () =>
  browser.play([WOLF], async (page) => {
    const sample = fs.readFileSync(`${project}/tests/formats/play-1.json`, "utf8");
    const key = await page.evaluate(() => Object.keys(localStorage).find((name) => !name.includes("level")));
    assert.equal(key, "tripbound-play/1/1a6ebff54ba63b6544f6a8f8a994d96a42f3bfc41a9c9361c620add6018df8cf");
    for (const [stored, trips] of [
      [sample, 2],
      [sample.replace("[1,0,0,0]", "[1,1,0,0]"), 1],
      ['{"plan": [null], "crew": 7}', 0],
      ["{", 0],
    ]) {
      await page.evaluate((entry) => localStorage.setItem(...entry), [key, stored]);
      await page.reload();
      assert.equal(JSON.parse(await copiedPlan(page)).length, trips, stored);
    }
  }));

test("the goal says how far from the best a plan was", async () => {
  await browser.play([WOLF], async (page) => {
    const [pointer, plan] = [await Pointer.on(page), bestPlan(WOLF)];
    for (const trip of [plan[0], plan[0], ...plan]) await pointer.trip(trip);
    assert.equal(await status(page), "Solved in 9 trips. That is 2 more than the best, 7 trips.");
    await press(page, "Hint", "Cross", "Copy plan");
    assert.match(await status(page), /^Solved/);
  });
  await browser.play(["puzzles/bridge-and-torch.toml"], async (page) => {
    await press(page, "Harry", "Lily", "Cross", "Harry", "Cross", "Harry", "Victor", "Cross");
    await press(page, "Harry", "Cross", "Harry", "Cindy", "Cross");
    const late = "Solved in 5 trips and 17 minutes. That is 2 minutes more than the best time, 15 minutes.";
    assert.equal(await status(page), late);
    assert.doesNotMatch(await page.locator("main").textContent(), /boat/i);
  });
});

test("the solution is shown on request, and the plan goes to the clipboard", () =>
  browser.play([WOLF, "--hide-best"], async (page) => {
    assert.doesNotMatch(await page.locator("main").textContent(), /7 trips/);
    await press(page, "Farmer", "Goat", "Cross");
    await page.getByText("Solution from here").click();
    await page.getByText("From here the best plan takes 6 trips.").waitFor();
    assert.equal(await page.locator("details[open] li").count(), 6);
    const shown = await copiedPlan(page);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), shown);
  }));

test("a puzzle with no crossing can be tried, and the hint says so", async () => {
  await browser.play(["puzzles/missionaries.toml", "--boat", "1"], async (page) => {
    await press(page, "Cannibal 1", "Cross");
    assert.match(await status(page), /^Trip 1/);
    await press(page, "Hint");
    assert.match(await status(page), /^No crossing exists/);
  });
  const falseStart = browser.write("toml", 'people = ["A", "B"]\n[[rule]]\ntogether = ["A", "B"]');
  await browser.play([falseStart], async (page) => {
    await press(page, "A", "Cross");
    assert.match(await status(page), /^The start already has A and B on the near bank, which breaks rule 2/);
  });
});

test("a large kind is one button with a count", () =>
  browser.play(["puzzles/nine-missionaries.toml"], async (page) => {
    await press(page, "Cannibal × 9", "Cannibal × 8", "Cannibal × 2");
    await button(page, "Missionary × 9").click({ modifiers: ["Shift"] });
    assert.equal(await status(page), "Ready to go: Missionary × 3 and Cannibal × 1.");
  }));

test("names and stories stay text", () => {
  const names = ["</script>", "<!--<script>", "<b>\"x\" & 'y'</b>", "__proto__", "$& a, b"];
  const [title, story] = ["</title><h2>T <!-- scripts -->", "</script><i>once</i> &amp; <!-- head -->"];
  const puzzle = browser.write("json", JSON.stringify({ title, story, people: names, boat: 5 }));
  return browser.play([puzzle], async (page) => {
    assert.equal(await page.title(), title);
    assert.ok(await page.getByText(story, { exact: true }).isVisible());
    await press(page, ...names, "Cross");
    assert.equal(checkPlans(puzzle, [await copiedPlan(page)])[0].optimal, true);
  });
});

test("generated puzzles become levels, in order of difficulty, each with a game of its own", () => {
  const text = tripbound("generate --count 6 --seed 1 --people 5 --min-trips 7".split(" "));
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  lines.sort((first, second) => first.difficulty - second.difficulty);
  return browser.play([browser.write("jsonl", text)], async (page) => {
    const [pointer, menu] = [await Pointer.on(page), page.getByRole("combobox", { name: "Level" })];
    for (const [index, { plan }] of lines.entries()) {
      await page.waitForFunction(
        (wanted) => document.querySelector("select").selectedIndex === wanted,
        index,
      );
      for (const crew of plan) await pointer.trip({ crew });
      assert.match(await status(page), /^Solved.*fewest/);
      if (index + 1 < lines.length) await page.getByRole("link", { name: "Next level" }).click();
    }
    await menu.selectOption({ index: 1 });
    await page.reload();
    assert.match(await menu.inputValue(), /^2\. /);
    assert.equal(JSON.parse(await copiedPlan(page)).length, lines[1].trips);
  });
});

test("the boat moves, unless less motion is asked for", async () => {
  for (const [reducedMotion, moves] of [
    ["no-preference", true],
    ["reduce", false],
  ]) {
    const use = async (page) => {
      await press(page, "Farmer", "Goat");
      const crossing = (cross) => {
        cross.click();
        return document.querySelector('[aria-label="boat"]').getAnimations().length;
      };
      assert.equal((await button(page, "Cross").evaluate(crossing)) > 0, moves);
    };
    await browser.play([WOLF], use, reducedMotion);
  }
});

test("on a phone and on a wide screen, everyone is in view and nobody covers another", async () => {
  const faults = () => {
    const boxes = [...document.querySelectorAll("[aria-pressed]")].map((one) => one.getBoundingClientRect());
    const scene = document.getElementById("scene").getBoundingClientRect();
    const overlap = (a, b) =>
      a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return {
      scrollsSideways: document.documentElement.scrollWidth > innerWidth,
      cutOff: boxes.some((box) => box.left < scene.left || box.right > scene.right),
      tooSmall: boxes.some((box) => Math.min(box.width, box.height) < 44),
      covered: boxes.some((box, index) => boxes.slice(0, index).some((other) => overlap(box, other))),
    };
  };
  const none = { scrollsSideways: false, cutOff: false, tooSmall: false, covered: false };
  await browser.play(shipped, async (page) => {
    for (const index of shipped.keys()) {
      await page.getByRole("combobox").selectOption({ index });
      await press(page, "Hint", "Hint");
      for (const width of [360, 840, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        const title = await page.getByRole("heading", { level: 1 }).textContent();
        assert.deepEqual(await page.evaluate(faults), none, `${title} at ${width}`);
      }
    }
  });
});

test("no text of a picture touches another, or a badge that is not its own", async () => {
  const wide = browser.write(
    "toml",
    'title = "MOM AND WOMAN"\npeople = ["MOM", "WOMAN", "Mamma", "WWWWWW", "Щука"]',
  );
  const page = browser.page;
  await page.goto("about:blank");
  const clashes = () => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((one) => [one, one.getBBox()]);
    const [texts, badges] = [boxes("text"), boxes("rect[rx]")];
    const slack = 4; // The box of a text is taller than its letters.
    const meet = (a, b) =>
      a.x < b.x + b.width &&
      b.x < a.x + a.width &&
      a.y + slack < b.y + b.height &&
      b.y + slack < a.y + a.height;
    const within = (a, b) => a.x >= b.x && a.x + a.width <= b.x + b.width;
    const clash = ([text, box]) =>
      texts.some(([other, its]) => other !== text && meet(box, its)) ||
      badges.some(([, its]) => meet(box, its) && !within(box, its));
    return texts.filter(clash).map(([text]) => text.textContent);
  };
  for (const puzzle of [wide, "puzzles/wedding-party.toml", "puzzles/nine-missionaries.toml"]) {
    for (const view of ["crossing", "states", "lollipop", "worksheet", "answer"]) {
      await page.setContent(tripbound(["draw", puzzle, "--view", view]));
      assert.deepEqual(await page.evaluate(clashes), [], `${view} of ${puzzle}`);
    }
  }
});
