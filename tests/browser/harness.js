// Runs the program, and opens the pages that it writes in Chromium, from files.
// TRIPBOUND names the program if it is not target/release/tripbound, and CHROMIUM the browser if it is not on PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const project = fileURLToPath(new URL("../..", import.meta.url));
const program = path.resolve(project, process.env.TRIPBOUND ?? "target/release/tripbound");

/** Every shipped puzzle, and the instance of 81 trips. */
export const shipped = fs
  .readdirSync(path.join(project, "puzzles"))
  .filter((name) => name.endsWith(".toml"))
  .map((name) => `puzzles/${name}`)
  .concat("results/people-8-boat-2");

export function tripbound(words, input = "") {
  return execFileSync(program, words, {
    cwd: project,
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
}

/** One best plan, as `score` finds it. */
export function bestPlan(puzzle) {
  const { plan, route } = JSON.parse(tripbound(["score", puzzle, "--json"]));
  return plan.map((crew, trip) => ({ crew, to: route[trip] }));
}

/** What `check-plan` says of each plan. */
export function checkPlans(puzzle, plans) {
  const lines = plans.map((plan) => `${JSON.stringify({ plan })}\n`).join("");
  const verdicts = tripbound(["check-plan", puzzle, "--batch", "-"], lines);
  return verdicts
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(found, "chromium is not on PATH; run .ci/install-tools, or name it in CHROMIUM");
  return found;
}

/** A browser, and a folder for the files that it opens. */
export class Browser {
  static async launch() {
    const browser = new Browser();
    browser.folder = fs.mkdtempSync(path.join(os.tmpdir(), "tripbound-play-"));
    browser.files = 0;
    browser.chromium = await chromium.launch({
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    });
    // One tab serves every test, since opening one takes longer than most tests do.
    browser.page = await browser.chromium.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    return browser;
  }

  async close() {
    await this.chromium.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  write(extension, text) {
    const file = path.join(this.folder, `${this.files++}.${extension}`);
    fs.writeFileSync(file, text);
    return file;
  }

  /**
   * Hands `use` the page that `draw --view play` writes for these arguments, with no game stored. Then asserts
   * that the page asked for nothing but itself, and logged nothing.
   */
  async play(words, use, reducedMotion = "reduce") {
    const { page } = this;
    const file = this.write("html", tripbound(["draw", ...words, "--view", "play"]));
    const address = pathToFileURL(file).href;
    const noise = [];
    page.on("request", (request) => request.url().split("#")[0] === address || noise.push(request.url()));
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.stack));
    try {
      await page.setViewportSize({ width: 360, height: 740 });
      await page.emulateMedia({ reducedMotion });
      await page.goto(address);
      await use(page);
      assert.deepEqual(noise, []);
    } finally {
      ["request", "console", "pageerror"].forEach((event) => page.removeAllListeners(event));
      await page.evaluate(() => localStorage.clear());
    }
  }
}
