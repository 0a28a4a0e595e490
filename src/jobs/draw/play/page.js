// Connects the page's controls to a game, and chooses the level.
/* global Game, Scene, Words, amounts, element, saved */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element called ${id}`);
  return found;
}

class Player {
  /** @param {Level} level */
  constructor(level) {
    this.game = new Game(level);
    this.game.restore();
    this.words = new Words(this.game);
    this.scene = new Scene(byId("scene"), this.game, (piece, all) => this.pick(piece, all));
    /** @type {Trip | null} The hint that is on show. */
    this.hinted = null;
    /** @type {Place} */
    this.destination = "far";

    for (const id of /** @type {const} */ (["title", "story", "task", "challenge", "rules_note"])) {
      byId(id).textContent = level[id];
    }
    byId("rules").replaceChildren(...level.rules.map((rule) => element("li", "", rule)));
    byId("solution").removeAttribute("open");
    this.offerDestinations();
    if (level.false_start) this.say(this.words.falseStart(level.false_start), level.false_start);
    else this.say(this.game.plan.length > 0 ? this.lastTrip() : this.words.crew());
  }

  /**
   * @param {Piece} piece
   * @param {boolean} all Whether as many of its kind as possible go with it.
   */
  pick(piece, all) {
    const { game, words } = this;
    const { name } = game.level.kinds[piece.kind];
    const most = all ? Infinity : 1;
    if (game.isSolved) return;
    if (piece.spot === "boat") {
      game.leave(piece.kind, most);
    } else if (piece.spot !== game.state.boat) {
      return this.say(`${name} is too far away: this trip starts from ${words.place(game.state.boat)}.`);
    } else if (game.board(piece.kind, most) === 0) {
      return this.refuseBySeats(`${name} would be one too many`);
    }
    if (!piece.isStack) piece.spot = piece.spot === "boat" ? game.state.boat : "boat";
    this.scene.update("step");
    this.say(words.crew());
  }

  cross() {
    const { game, words } = this;
    const { false_start } = game.level;
    if (game.isSolved) return;
    if (false_start) return this.say(words.falseStart(false_start), false_start);
    const trip = { crew: game.crew, to: this.destination };
    const outcome = game.cross(trip);
    // The tables list every crew that can board, so only an empty boat is unlisted.
    if (outcome === "unlisted") return this.refuseBySeats("Nobody would go");
    if (outcome !== "legal") return this.say(words.refusal(trip, outcome), outcome);
    this.moved("trip");
    this.say(this.lastTrip());
  }

  /** @param {string} cause */
  refuseBySeats(cause) {
    const { rule } = this.game.level.boat;
    this.say(this.words.breaks(cause, rule), { rule, place: null });
  }

  lastTrip() {
    const { plan } = this.game;
    return `Trip ${plan.length}: ${this.words.trip(plan[plan.length - 1])}.`;
  }

  undo() {
    const trips = this.game.plan.length;
    this.game.rewindTo(Math.max(trips - 1, 0));
    this.moved("step");
    this.say(trips > 0 ? `Trip ${trips} is taken back.` : "There is no trip to take back.");
  }

  restart() {
    this.game.rewindTo(0);
    this.moved("step");
    this.say(`Back at the start. ${this.words.crew()}`);
  }

  /** Names the next trip of a best plan. Asked again, it boards that crew. */
  hint() {
    const { game, words } = this;
    const trip = game.tables.hint(game.state);
    if (!trip) return this.say(words.distance());
    if (this.hinted) {
      game.crew = [...trip.crew];
      this.scene.update("step");
    }
    this.hinted = trip;
    this.offerDestinations(trip.to);
    const next = game.tables.same(game.crew, trip.crew)
      ? "Now press Cross."
      : "Press Hint again to pick them.";
    this.say(`Hint: ${words.trip(trip)}. ${words.distance()} ${next}`);
  }

  /** The plan is also shown, for a browser that lets no page use the clipboard. */
  async copy() {
    const [box, text] = [/** @type {HTMLTextAreaElement} */ (byId("plan")), this.game.planAsText()];
    let report = "The plan is copied.";
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      report = "Copy the plan from the box below.";
    }
    this.say(this.game.isSolved ? `${this.words.solved()} ${report}` : report, null, true);
    box.value = text;
    box.hidden = false;
  }

  /** @param {"step" | "trip"} motion */
  moved(motion) {
    this.hinted = null;
    this.scene.update(motion);
    this.offerDestinations();
  }

  /**
   * With an island, the player chooses where the boat goes.
   * @param {Place} [chosen]
   */
  offerDestinations(chosen) {
    const { tables, state, level } = this.game;
    const { passages } = tables.about(state.boat);
    this.destination = chosen ?? passages[0];
    const choices = level.places.filter(({ place }) => passages.includes(place));
    const labels = choices.map(({ place }) => {
      const radio = element("input", "");
      Object.assign(radio, { type: "radio", name: "destination", checked: place === this.destination });
      radio.addEventListener("change", () => (this.destination = place));
      return element("label", "", radio, `To ${this.words.place(place)}`);
    });
    byId("destinations").replaceChildren(...labels);
    byId("destinations").hidden = level.places.length === 2;
  }

  /**
   * Ends every action: reports it, brings the rest of the page up to date, and saves the game.
   * @param {string} report
   * @param {Reason | null} [refusal]
   * @param {boolean} [evenIfSolved] Otherwise a solved game reports only that.
   */
  say(report, refusal = null, evenIfSolved = false) {
    const { game } = this;
    byId("status").textContent = game.isSolved && !evenIfSolved ? this.words.solved() : report;
    byId("report").className = refusal ? "refused" : game.isSolved ? "solved" : "";
    byId("next").hidden = !(game.isSolved && byId("next").hasAttribute("href"));
    byId("plan").hidden = true;
    this.scene.markBroken(refusal && (refusal.place ?? "boat"));
    this.scene.markHinted(this.hinted?.crew ?? []);
    this.lightRule(refusal?.rule ?? null);
    this.showScore();
    this.showSolution();
    game.save();
  }

  /** @param {number | null} number */
  lightRule(number) {
    const list = byId("rules");
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const rule = number && list.children[number - 1];
    if (!(rule instanceof HTMLElement)) return;
    rule.setAttribute("aria-current", "true");
    // A long list scrolls by itself, and the page stays where the player has it.
    list.scrollTop = rule.offsetTop - (list.clientHeight - rule.offsetHeight) / 2;
  }

  showScore() {
    const { tables, plan, level } = this.game;
    const { trips, time } = tables.cost(plan);
    const counter = (/** @type {string} */ name, /** @type {string} */ value) =>
      element("span", "", `${name} `, element("b", "", value));
    const timer = level.timed ? [" ", counter("Time", amounts.format(time))] : [];
    byId("score").replaceChildren(counter("Trips", String(trips)), ...timer);
  }

  showSolution() {
    const isOpen = byId("solution").hasAttribute("open");
    const trips = isOpen ? this.game.solution() : [];
    byId("solution-cost").textContent = isOpen ? this.words.distance() : "";
    byId("solution-trips").setAttribute("start", String(this.game.plan.length + 1));
    byId("solution-trips").replaceChildren(...trips.map((trip) => element("li", "", this.words.trip(trip))));
  }

  /**
   * Moves the focus among those who can be picked, in their order on the page.
   * @param {number} step
   */
  moveFocus(step) {
    const buttons = this.scene.inReach().map(({ button }) => button);
    buttons.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    const current = buttons.findIndex((button) => button === document.activeElement);
    buttons.at(current < 0 ? 0 : (current + step) % buttons.length)?.focus();
  }
}

/** @type {Level[]} */
const levels = JSON.parse(byId("tables").textContent ?? "");
const menu = /** @type {HTMLSelectElement} */ (byId("level"));
const lastLevelKey = `level/${levels[0].id}/${levels.length}`;

/** Opens the level that the address names, or else the one that was last played. */
function openLevel() {
  const asked = Number(/^#level-(\d+)$/.exec(location.hash)?.[1] ?? saved.read(lastLevelKey));
  const number = levels[asked - 1] ? asked : 1;
  saved.write(lastLevelKey, number);
  menu.selectedIndex = number - 1;
  if (number < levels.length) byId("next").setAttribute("href", `#level-${number + 1}`);
  else byId("next").removeAttribute("href");
  return new Player(levels[number - 1]);
}

menu.replaceChildren(...levels.map(({ title }, index) => element("option", "", `${index + 1}. ${title}`)));
byId("levels").hidden = levels.length === 1;
let player = openLevel();

menu.addEventListener("change", () => {
  history.replaceState(null, "", `#level-${menu.selectedIndex + 1}`);
  player = openLevel();
});
addEventListener("hashchange", () => (player = openLevel()));
byId("solution").addEventListener("toggle", () => player.showSolution());
for (const action of /** @type {const} */ (["cross", "undo", "restart", "hint", "copy"])) {
  byId(action).addEventListener("click", () => player[action]());
}

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { c: "cross", u: "undo", r: "restart", h: "hint" };
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, textarea")) return;
  const [shortcut, step] = [SHORTCUTS[event.key.toLowerCase()], ARROWS[event.key]];
  if (shortcut) {
    byId(shortcut).click();
  } else if (step && target.matches("button")) {
    event.preventDefault();
    player.moveFocus(step);
  }
});
