// The river, seen from above: the places, the boat, and a button for each character.
// The elements always stand where the game has them. Motion is only laid over that, so no input waits for it.
/* exported Scene, element */

/**
 * @typedef {Place | "boat"} Spot
 *
 * @typedef {object} Piece A button: one person, who moves, or the people of a large kind at one spot.
 * @property {HTMLButtonElement} button
 * @property {number} kind
 * @property {Spot} spot
 * @property {boolean} isStack
 * @property {Map<Spot, HTMLElement>} slots Its own room at each place, so that others do not shift.
 */

/** A kind of more people than this is one button with a count. */
const MOST_DRAWN_SINGLY = 6;
const STEP_MS = 220;
const TRIP_MS = 900;
/** The share of a trip's time at which the boat lands, and its crew steps ashore. */
const LANDING = 0.7;

/**
 * Makes an element. Text only ever enters the page as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

class Scene {
  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {(piece: Piece, all: boolean) => void} onPick
   */
  constructor(root, game, onPick) {
    const { level } = game;
    this.root = root;
    this.game = game;
    this.deck = element("div", "deck");
    const sign = element("span", "boat-name", [level.boat.face, level.boat.name].join(" "));
    this.boat = this.group(level.boat.name, element("div", "boat", this.deck, sign));
    root.dataset.craft = level.boat.craft;
    this.boat.style.setProperty("--seats", String(Math.min(level.boat.seats, this.buttonsThatFit())));
    this.waters = level.places.slice(1).map(() => element("div", "water"));
    /** @type {Map<Spot, HTMLElement>} */
    this.spots = new Map([["boat", this.boat]]);
    /** @type {Piece[]} */
    this.pieces = [];

    root.replaceChildren();
    root.classList.toggle("with-island", level.places.length > 2);
    const grounds = level.places.map(({ place, name }, index) => {
      const ground = element("div", "ground");
      const land = this.group(name, element("div", `land ${place}`, element("h2", "", name), ground));
      this.spots.set(place, land);
      root.append(land, ...this.waters.slice(index, index + 1));
      return { place, ground };
    });
    for (const [kind, { count }] of level.kinds.entries()) {
      const isStack = count > MOST_DRAWN_SINGLY;
      for (let member = 0; member < (isStack ? 1 : count); member++) {
        /** @type {Map<Spot, HTMLElement>} */
        const slots = new Map([["boat", this.deck]]);
        grounds.forEach(({ place, ground }) => slots.set(place, ground.appendChild(element("div", "slot"))));
        for (const spot of isStack ? slots.keys() : [level.start.boat]) {
          const piece = { button: this.button(level.kinds[kind]), kind, spot, isStack, slots };
          piece.button.addEventListener("click", (event) => onPick(piece, event.shiftKey));
          this.pieces.push(piece);
        }
      }
    }
    const slots = grounds[0].ground.childElementCount;
    const columns = slots <= 2 ? 1 : slots <= 8 || level.places.length > 2 ? 2 : 3;
    root.style.setProperty("--columns", String(columns));
    this.arrange();
  }

  /** The most buttons that can be aboard, if the seats allow. */
  buttonsThatFit() {
    return this.game.level.kinds.reduce((sum, { count }) => sum + (count > MOST_DRAWN_SINGLY ? 1 : count), 0);
  }

  /**
   * @param {string} name
   * @param {HTMLElement} group
   */
  group(name, group) {
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", name);
    return group;
  }

  /** @param {Kind} kind */
  button({ name, face, colour, badges }) {
    const disc = element("span", "disc");
    disc.dataset.face = face;
    disc.classList.toggle("lettered", /^[\p{L}\p{N}]/u.test(face));
    const marks = element("span", "badges");
    for (const { mark } of badges) marks.appendChild(element("span", "badge")).dataset.mark = mark;
    const caption = element("span", "name", name);
    caption.hidden = name === face;
    const button = element("button", "piece", disc, marks, caption);
    button.type = "button";
    button.title = [name, ...badges.map(({ meaning }) => meaning)].join(", ");
    button.style.setProperty("--team", colour);
    return button;
  }

  /**
   * @param {number} kind
   * @param {Spot} spot
   */
  countAt(kind, spot) {
    const { state, crew } = this.game;
    if (spot === "boat") return crew[kind];
    return state.at[spot][kind] - (spot === state.boat ? crew[kind] : 0);
  }

  /** Moves as few people as will make the scene agree with the game. */
  assignSpots() {
    for (const kind of this.game.level.kinds.keys()) {
      /** @type {Piece[]} */
      const surplus = [];
      /** @type {Spot[]} */
      const vacancies = [];
      const members = this.pieces.filter((piece) => piece.kind === kind && !piece.isStack);
      for (const spot of members.length > 0 ? this.spots.keys() : []) {
        const there = members.filter((piece) => piece.spot === spot);
        const wanted = this.countAt(kind, spot);
        surplus.push(...there.slice(wanted));
        vacancies.push(...Array(Math.max(wanted - there.length, 0)).fill(spot));
      }
      surplus.forEach((piece, index) => (piece.spot = vacancies[index]));
    }
  }

  /** Puts every element where the game has it. */
  arrange() {
    const { state, level, isSolved } = this.game;
    const focused = document.activeElement;
    const mooring = Math.max(level.places.findIndex(({ place }) => place === state.boat) - 1, 0);
    if (this.boat.parentElement !== this.waters[mooring]) this.waters[mooring].append(this.boat);
    this.boat.classList.toggle("landed", state.boat !== "near");
    this.root.classList.toggle("solved", isSolved);
    this.assignSpots();
    for (const { button, kind, spot, isStack, slots } of this.pieces) {
      const { name } = level.kinds[kind];
      const count = isStack ? this.countAt(kind, spot) : 1;
      const isInReach = !isSolved && (spot === "boat" || spot === state.boat);
      if (count === 0) button.remove();
      else if (button.parentElement !== slots.get(spot)) slots.get(spot)?.append(button);
      if (isStack) button.dataset.count = String(count);
      button.setAttribute("aria-label", isStack ? `${name} × ${count}` : name);
      button.setAttribute("aria-pressed", String(spot === "boat"));
      button.setAttribute("aria-disabled", String(!isInReach));
      button.tabIndex = isInReach ? 0 : -1;
    }
    // An element loses the focus when it is moved, and a stack when its last member leaves.
    const held = this.pieces.find(({ button }) => button === focused);
    const heir = held?.button.isConnected ? held : this.inReach().find(({ kind }) => kind === held?.kind);
    heir?.button.focus({ preventScroll: true });
  }

  inReach() {
    return this.pieces.filter(({ button }) => button.isConnected && button.tabIndex === 0);
  }

  /**
   * As `arrange`, and things glide to their places.
   * @param {"step" | "trip"} motion In a trip, those aboard go with the boat before they step ashore.
   */
  update(motion) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.arrange();
    const buttons = () => this.pieces.map(({ button }) => button).filter((button) => button.isConnected);
    const corner = (/** @type {HTMLElement} */ thing) => {
      const [own, scene] = [thing.getBoundingClientRect(), this.root.getBoundingClientRect()];
      return { x: own.x - scene.x, y: own.y - scene.y };
    };
    const before = new Map([this.boat, ...buttons()].map((thing) => [thing, corner(thing)]));
    const riders = buttons().filter((button) => this.deck.contains(button));
    this.root.getAnimations({ subtree: true }).forEach((animation) => animation.id && animation.cancel());
    this.arrange();

    /** How far a thing was from where it now is. */
    const shift = (/** @type {HTMLElement} */ thing) => {
      const [from, to] = [before.get(thing) ?? corner(thing), corner(thing)];
      return { x: from.x - to.x, y: from.y - to.y };
    };
    const at = (/** @type {{x: number, y: number}} */ { x, y }, /** @type {number} */ offset) => {
      return { translate: `${x}px ${y}px`, offset, easing: "ease-in-out" };
    };
    const [home, sailed] = [{ x: 0, y: 0 }, shift(this.boat)];
    const timing = { id: motion, duration: motion === "trip" ? TRIP_MS : STEP_MS };
    // All are measured before any is set in motion.
    const shifts = new Map(buttons().map((button) => [button, shift(button)]));
    for (const [button, from] of shifts) {
      const lessBoat = { x: from.x - sailed.x, y: from.y - sailed.y };
      const start = this.deck.contains(button) ? lessBoat : from;
      const landing = motion === "trip" && riders.includes(button) ? [at(lessBoat, LANDING)] : [];
      if (start.x || start.y) button.animate([at(start, 0), ...landing, at(home, 1)], timing);
    }
    if (sailed.x || sailed.y) this.boat.animate([at(sailed, 0), at(home, LANDING), at(home, 1)], timing);
  }

  /**
   * Marks the spot where a rule would be broken, and no other.
   * @param {Spot | null} broken
   */
  markBroken(broken) {
    this.spots.forEach((group, spot) => group.classList.toggle("broken", spot === broken));
  }

  /**
   * Marks those who should go next, and nobody else. Those who are aboard already come first.
   * @param {Company} crew
   */
  markHinted(crew) {
    const wanted = [...crew];
    this.pieces.forEach(({ button }) => button.classList.remove("hinted"));
    const isAshore = (/** @type {Piece} */ piece) => Number(piece.spot !== "boat");
    for (const { button, kind, isStack, spot } of this.inReach().sort((a, b) => isAshore(a) - isAshore(b))) {
      button.classList.toggle("hinted", wanted[kind] > 0);
      wanted[kind] -= isStack ? this.countAt(kind, spot) : 1;
    }
  }
}
