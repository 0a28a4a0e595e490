// Ways to work the page as a person does. They know it only by its roles and names.
import assert from "node:assert/strict";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const status = (page) => page.evaluate(() => document.querySelector('[role="status"]').textContent);

/** Presses the buttons with these names, one after another. */
export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

export async function copiedPlan(page) {
  await press(page, "Copy plan");
  const box = page.getByRole("textbox", { name: "Your plan" });
  await box.waitFor();
  return box.inputValue();
}

/** The names of those who can board, once for each person. */
export function waiting(page) {
  return page.evaluate(() => {
    const buttons = [...document.querySelectorAll('[aria-pressed="false"][aria-disabled="false"]')];
    return buttons.flatMap(({ ariaLabel }) => {
      const [name, count = 1] = ariaLabel.split(" × ");
      return Array(Number(count)).fill(name);
    });
  });
}

/** Runs in the page. Gives the middle of the control, or of the person waiting to board, who has this name. */
function locate(name) {
  const inReach = [...document.querySelectorAll('[aria-pressed][aria-disabled="false"]')];
  const found =
    inReach.find((other) => other.ariaPressed === "false" && other.ariaLabel.split(" × ")[0] === name) ??
    [...document.querySelectorAll("button, label")].find((other) => other.textContent === name);
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

const destination = (to) => `To the ${to === "island" ? to : `${to} bank`}`;

/** In a longer plan than this, the trips away from both ends are made by rote. */
const LONG_PLAN = 200;
const ENDS = 12;

/** Sends the browser real input events, and does not wait for its frames: the longest plan has 1429 trips. */
class Player {
  static async on(page) {
    return Object.assign(new this(), { page, devTools: await page.context().newCDPSession(page), sent: [] });
  }

  send(events) {
    this.sent.push(...events);
    return Promise.all(events.map(([method, details]) => this.devTools.send(method, details)));
  }

  /** A trip by rote repeats the events of the last such trip that followed the same two, without looking. */
  async follow(plan, hasIsland) {
    const [learnt, pending] = [new Map(), []];
    for (const [index, trip] of plan.entries()) {
      const situation = JSON.stringify(plan.slice(Math.max(index - 2, 0), index + 1));
      const isInTheMidst = plan.length > LONG_PLAN && index >= ENDS && index < plan.length - ENDS;
      if (isInTheMidst && learnt.has(situation)) {
        pending.push(this.send(learnt.get(situation)));
        continue;
      }
      await Promise.all(pending.splice(0));
      this.sent = [];
      await this.trip(trip, hasIsland);
      if (isInTheMidst) learnt.set(situation, [...this.sent]);
    }
  }
}

export class Pointer extends Player {
  async click(name) {
    const at = { ...(await this.page.evaluate(locate, name)), button: "left", clickCount: 1 };
    await this.send(
      ["mousePressed", "mouseReleased"].map((type) => ["Input.dispatchMouseEvent", { type, ...at }]),
    );
  }

  emptyBoat() {
    return this.page.evaluate(() => {
      for (let one; (one = document.querySelector('[aria-pressed="true"]'));) one.click();
    });
  }

  async trip({ crew, to }, hasIsland) {
    for (const name of crew) await this.click(name);
    if (hasIsland) await this.click(destination(to));
    await this.click("Cross");
  }
}

const KEYS = {
  Tab: { key: "Tab", windowsVirtualKeyCode: 9 },
  Enter: { key: "Enter", windowsVirtualKeyCode: 13, text: "\r" },
  Space: { key: " ", windowsVirtualKeyCode: 32, text: " " },
  ArrowRight: { key: "ArrowRight", windowsVirtualKeyCode: 39 },
  ArrowDown: { key: "ArrowDown", windowsVirtualKeyCode: 40 },
  C: { key: "c", windowsVirtualKeyCode: 67, text: "c" },
};

/** Runs in the page. Says what has the focus, and how far along the next person with this name waits to board. */
function look(wanted) {
  const { labels, textContent, tagName } = document.activeElement;
  const inReach = [...document.querySelectorAll('[aria-pressed][aria-disabled="false"]')];
  const isWanted = ({ ariaPressed, ariaLabel }) =>
    ariaPressed === "false" && ariaLabel.split(" × ")[0] === wanted;
  const [from, to] = [inReach.indexOf(document.activeElement), inReach.findIndex(isWanted)];
  const steps = from < 0 ? to + 1 : (to - from + inReach.length) % inReach.length;
  return { name: labels?.[0]?.textContent ?? textContent, tagName, steps };
}

/** The keyboard alone. */
export class Keys extends Player {
  press(...keys) {
    // Only Space acts on its release.
    const types = (key) => (key === "Space" ? ["keyDown", "keyUp"] : ["keyDown"]);
    const events = (key) => types(key).map((type) => ["Input.dispatchKeyEvent", { type, ...KEYS[key] }]);
    return this.send(keys.flatMap(events));
  }

  async pressUntil(key, isThere) {
    for (let presses = 0; !isThere(await this.page.evaluate(look)); presses++) {
      assert.ok(presses < 60, `${key} never gets there`);
      await this.press(key);
    }
  }

  async trip({ crew, to }, hasIsland) {
    for (const name of crew) {
      const { steps } = await this.page.evaluate(look, name);
      await this.press(...Array(steps).fill("ArrowRight"), "Enter");
    }
    if (hasIsland) {
      await this.pressUntil("Tab", ({ tagName }) => tagName === "INPUT");
      await this.pressUntil("ArrowDown", ({ name }) => name === destination(to));
      await this.pressUntil("Tab", ({ name }) => name === "Cross");
    }
    await this.press(hasIsland ? "Space" : "C");
  }
}
