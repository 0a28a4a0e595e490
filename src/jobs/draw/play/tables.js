// Looks things up in the tables that `tables.rs` writes. No rule of a puzzle is known to any script.
/* exported Tables, amounts */

/**
 * @typedef {"near" | "island" | "far"} Place
 * @typedef {number[]} Company How many there are of each kind.
 * @typedef {{ at: Record<Place, Company>, boat: Place }} State
 * @typedef {{ crew: Company, to: Place }} Trip
 *
 * @typedef {object} Kind People who are alike. A named person is a kind of one.
 * @property {string} name
 * @property {number} count
 * @property {string} face An emoji, or a short label.
 * @property {string} colour
 * @property {{ mark: string, meaning: string }[]} badges
 *
 * @typedef {object} Reason Why a trip is refused.
 * @property {number} rule Its number on the page.
 * @property {Place | null} place Where it would be broken, or null for the boat.
 *
 * @typedef {[outcomes: string, hint?: number, trips?: number, time?: string]} Row What is known of a state.
 *
 * @typedef {object} Level One puzzle. The fields are described in `level.rs` and `tables.rs`.
 * @property {string} id
 * @property {string} title
 * @property {string} story
 * @property {string} task
 * @property {string} challenge
 * @property {string} rules_note
 * @property {string[]} rules
 * @property {Kind[]} kinds
 * @property {{ name: string, face: string, craft: string, seats: number, rule: number }} boat
 * @property {{ place: Place, name: string, the: string, at: string, passages: Place[] }[]} places
 * @property {State} start
 * @property {Reason | null} false_start
 * @property {{ one: string, many: string } | null} time_unit
 * @property {boolean} timed
 * @property {Company[]} crews
 * @property {string[]} times
 * @property {Reason[]} reasons
 * @property {number} digits
 * @property {Record<string, Row>} states
 */

/** Times are exact decimals, so they are added as whole numbers of their last place. */
const amounts = {
  places: 18,

  /** @param {string} text */
  parse(text) {
    const [whole, part = ""] = text.split(".");
    return BigInt(whole + part.padEnd(this.places, "0"));
  },

  /** @param {bigint} amount */
  format(amount) {
    const digits = amount.toString().padStart(this.places + 1, "0");
    const part = digits.slice(-this.places).replace(/0+$/, "");
    return digits.slice(0, -this.places) + (part ? `.${part}` : "");
  },
};

class Tables {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
  }

  /** @param {Place} place */
  about(place) {
    const about = this.level.places.find((other) => other.place === place);
    if (!about) throw new Error(`the tables have no place called ${place}`);
    return about;
  }

  /**
   * A state's key has its counts as digits, as in `tables.rs`.
   * @param {State} state
   */
  row(state) {
    const { places, kinds, states } = this.level;
    let key = 0n;
    for (const { place } of places.slice(1)) {
      for (const [kind, count] of state.at[place].entries()) {
        key = key * BigInt(kinds[kind].count + 1) + BigInt(count);
      }
    }
    key = key * BigInt(places.length) + BigInt(places.indexOf(this.about(state.boat)));
    return states[key.toString(36)];
  }

  /**
   * The trips that a state's row has an outcome for, in its order.
   * @param {State} state
   * @returns {Trip[]}
   */
  attempts(state) {
    const waiting = state.at[state.boat];
    const crews = this.level.crews.filter((crew) => crew.every((count, kind) => count <= waiting[kind]));
    const { passages } = this.about(state.boat);
    return crews.flatMap((crew) => passages.map((to) => ({ crew, to })));
  }

  /**
   * @param {State} state
   * @param {Trip} trip
   * @returns {Reason | "legal" | "unlisted"}
   */
  outcome(state, trip) {
    const { digits, reasons } = this.level;
    const [outcomes] = this.row(state);
    const isTrip = (/** @type {Trip} */ other) => other.to === trip.to && this.same(other.crew, trip.crew);
    const index = this.attempts(state).findIndex(isTrip);
    if (index < 0 || this.level.false_start) return "unlisted";
    const code = parseInt(outcomes.slice(index * digits, (index + 1) * digits), 36);
    return code === 0 ? "legal" : reasons[code - 1];
  }

  /**
   * @param {State} state
   * @param {Trip} trip
   * @returns {State}
   */
  after(state, { crew, to }) {
    const at = { ...state.at };
    at[state.boat] = at[state.boat].map((count, kind) => count - crew[kind]);
    at[to] = at[to].map((count, kind) => count + crew[kind]);
    return { at, boat: to };
  }

  /**
   * What a best plan from a state takes, or null if the goal cannot be reached.
   * @param {State} state
   */
  distance(state) {
    const [, , trips, time = "0"] = this.row(state);
    return trips === undefined ? null : { trips, time: amounts.parse(time) };
  }

  /**
   * The next trip of a best plan, or null if there is none.
   * @param {State} state
   */
  hint(state) {
    const [, hint, trips] = this.row(state);
    return hint !== undefined && trips ? this.attempts(state)[hint] : null;
  }

  /** @param {Trip[]} plan */
  cost(plan) {
    const { timed, crews, times } = this.level;
    let time = 0n;
    for (const { crew } of timed ? plan : []) {
      time += amounts.parse(times[crews.findIndex((other) => this.same(other, crew))]);
    }
    return { trips: plan.length, time };
  }

  /**
   * @param {Company} first
   * @param {Company} second
   */
  same(first, second) {
    return first.every((count, kind) => count === second[kind]);
  }
}
