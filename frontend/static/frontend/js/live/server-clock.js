// Estimates the server's time. The device's date may be wrong, so this uses only `performance.now`.

const MAX_SAMPLES = 6;
const CLOCK_JUMP_MS = 500; // a difference this much larger than the latency means that a clock has jumped

export class ServerClock {
  /** @type {{offset: number, roundTrip: number}[]} */
  #samples = [];
  #offset = 0;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Tell whether this clock is well ahead of a message's timestamp. If so, either the message was slow or the server's
   * clock has been set back.
   * @param {string} serverTime
   */
  seemsAheadOf(serverTime) {
    return this.now() - Date.parse(serverTime) > CLOCK_JUMP_MS;
  }

  /**
   * Take a timestamp from the server as a sample. Of the recent samples, the one with the shortest round trip is used.
   * @param {string} serverTime
   * @param {number} roundTrip  In ms, or Infinity if the message was not a reply to a ping.
   */
  observe(serverTime, roundTrip = Infinity) {
    const oneWay = roundTrip === Infinity ? 0 : roundTrip / 2;
    const offset = Date.parse(serverTime) + oneWay - performance.now();
    // A sleeping phone stops `performance.now`, and a server's clock can be set forward or back. Either makes all
    // earlier samples wrong.
    // A message that is not a reply to a ping may simply be late, so it cannot prove a jump back.
    const step = roundTrip === Infinity ? offset - this.#offset : Math.abs(offset - this.#offset);
    if (step > oneWay + CLOCK_JUMP_MS) this.#samples = [];
    if (roundTrip === Infinity && this.#samples.length) return;
    this.#samples = [...this.#samples, { offset, roundTrip }].slice(-MAX_SAMPLES);
    this.#offset = this.#samples.reduce((a, b) => (b.roundTrip <= a.roundTrip ? b : a)).offset;
  }
}
