// The sentences about a game in play. Those about the puzzle and its rules come ready-made in the tables.
/* global amounts */
/* exported Words */

/** @typedef {{ trips: number, time: bigint }} Cost */

class Words {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {number} count */
  trips(count) {
    return `${count} ${count === 1 ? "trip" : "trips"}`;
  }

  /** @param {Cost} cost */
  cost({ trips, time }) {
    const { timed, time_unit } = this.game.level;
    return this.trips(trips) + (timed ? ` and ${time_unit ? "" : "a time of "}${this.time(time)}` : "");
  }

  /** @param {bigint} time */
  time(time) {
    const [number, unit] = [amounts.format(time), this.game.level.time_unit];
    if (!unit) return number;
    return number === "1" ? unit.one : `${number} ${unit.many}`;
  }

  /** @param {Company} company */
  company(company) {
    const names = this.game.level.kinds.flatMap(({ name, count }, kind) => {
      if (company[kind] === 0) return [];
      return count === 1 ? name : `${name} × ${company[kind]}`;
    });
    return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : (names[0] ?? "nobody");
  }

  /** @param {Place} place */
  place(place) {
    return this.game.tables.about(place).the;
  }

  /** @param {Trip} trip */
  trip({ crew, to }) {
    return `${this.company(crew)} to ${this.place(to)}`;
  }

  crew() {
    const { crew } = this.game;
    return crew.some(Boolean)
      ? `Ready to go: ${this.company(crew)}.`
      : "Pick those who go, then press Cross.";
  }

  /**
   * @param {string} cause
   * @param {number} rule
   */
  breaks(cause, rule) {
    return `${cause}, which breaks rule ${rule}: ${this.game.level.rules[rule - 1]}`;
  }

  /**
   * @param {State} state
   * @param {Place} place
   */
  whoIsAt(state, place) {
    return `${this.company(state.at[place])} ${this.game.tables.about(place).at}`;
  }

  /**
   * @param {Trip} trip
   * @param {Reason} reason
   */
  refusal(trip, { rule, place }) {
    const after = this.game.tables.after(this.game.state, trip);
    const cause = place ? `leave ${this.whoIsAt(after, place)}` : `take ${this.company(trip.crew)}`;
    return this.breaks(`Not allowed. That would ${cause}`, rule);
  }

  /** @param {Reason} reason */
  falseStart({ rule, place }) {
    return this.breaks(`The start already has ${this.whoIsAt(this.game.level.start, place ?? "near")}`, rule);
  }

  /** How the plan that reached the goal compares with the best. */
  solved() {
    const { tables, plan, level } = this.game;
    const [own, best] = [tables.cost(plan), tables.distance(level.start)];
    if (!best) throw new Error("the tables give no distance to a goal that was reached");
    const solved = `Solved in ${this.cost(own)}`;
    if (own.time > best.time) {
      const [more, least] = [own.time - best.time, best.time].map((time) => this.time(time));
      return `${solved}. That is ${more} more than the best time, ${least}.`;
    }
    if (own.trips > best.trips) {
      const ofThatTime = level.timed ? "The time is the best, but that" : "That";
      return `${solved}. ${ofThatTime} is ${own.trips - best.trips} more than the best, ${this.trips(best.trips)}.`;
    }
    return `${solved}, the ${level.timed ? "best" : "fewest"} possible!`;
  }

  /** What is left of a best plan. */
  distance() {
    const { tables, state, level } = this.game;
    const distance = tables.distance(state);
    if (distance) return `From here the best plan takes ${this.cost(distance)}.`;
    if (level.false_start) return `No crossing exists. ${this.falseStart(level.false_start)}`;
    return "No crossing exists: every position that can be reached was tried, and none is the goal.";
  }
}
