// One level as it is being played: the trips so far, who has boarded, and how that outlasts a reload.
/* global Tables */
/* exported Game, saved */

/** The browser's own store. Where it is switched off or full, the game goes on and is not kept. */
const saved = {
  format: "tripbound-play/1",

  /**
   * @param {string} key
   * @returns {unknown}
   */
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`${this.format}/${key}`) ?? "null");
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} Whether it was kept.
   */
  write(key, value) {
    try {
      localStorage.setItem(`${this.format}/${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

class Game {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.tables = new Tables(level);
    /** @type {Trip[]} */
    this.plan = [];
    /** The start, and the state after each trip. */
    this.states = [level.start];
    /** Who has boarded. The state still counts them on the boat's bank. */
    this.crew = level.kinds.map(() => 0);
  }

  get state() {
    return this.states[this.plan.length];
  }

  get isSolved() {
    return this.tables.distance(this.state)?.trips === 0;
  }

  get freeSeats() {
    return this.crew.reduce((seats, count) => seats - count, this.level.boat.seats);
  }

  /**
   * Boards as many of a kind as are waiting and fit, up to `most`.
   * @param {number} kind
   * @param {number} most
   * @returns {number} How many boarded.
   */
  board(kind, most) {
    const waiting = this.state.at[this.state.boat][kind] - this.crew[kind];
    const count = Math.min(most, waiting, this.freeSeats);
    this.crew[kind] += count;
    return count;
  }

  /**
   * @param {number} kind
   * @param {number} most
   */
  leave(kind, most) {
    this.crew[kind] -= Math.min(most, this.crew[kind]);
  }

  emptyBoat() {
    this.crew = this.level.kinds.map(() => 0);
  }

  /**
   * Makes the trip if the tables allow it, and lands its crew.
   * @param {Trip} trip
   */
  cross(trip) {
    const outcome = this.tables.outcome(this.state, trip);
    if (outcome === "legal") {
      this.states.push(this.tables.after(this.state, trip));
      this.plan.push(trip);
      this.emptyBoat();
    }
    return outcome;
  }

  /**
   * Takes back all but the first trips.
   * @param {number} trips
   */
  rewindTo(trips) {
    this.plan.length = trips;
    this.states.length = trips + 1;
    this.emptyBoat();
  }

  /** The rest of a best plan. */
  solution() {
    const trips = [];
    let state = this.state;
    for (let trip = this.tables.hint(state); trip; trip = this.tables.hint(state)) {
      trips.push(trip);
      state = this.tables.after(state, trip);
    }
    return trips;
  }

  /** The plan as JSON, which `check-plan` reads whatever the names are. */
  planAsText() {
    const lines = this.plan.map(({ crew, to }) => {
      const names = this.level.kinds.flatMap(({ name }, kind) => Array(crew[kind]).fill(name));
      return JSON.stringify(this.level.places.length > 2 ? { crew: names, to } : names);
    });
    return `[${lines.join(",\n ")}]\n`;
  }

  save() {
    saved.write(this.level.id, { plan: this.plan, crew: this.crew });
  }

  /** Plays the saved game again, as far as the tables allow it. */
  restore() {
    const { plan, crew } = Object(saved.read(this.level.id));
    const isCompany = (/** @type {unknown} */ company) =>
      Array.isArray(company) &&
      company.length === this.crew.length &&
      company.every((count) => Number.isInteger(count) && count >= 0);
    for (const trip of Array.isArray(plan) ? plan : []) {
      if (!isCompany(trip?.crew) || this.cross(trip) !== "legal") return;
    }
    if (isCompany(crew)) this.level.kinds.forEach((_, kind) => this.board(kind, crew[kind]));
  }
}
