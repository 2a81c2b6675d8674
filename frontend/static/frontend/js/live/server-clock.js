// The server's time. The device's own date may be wrong, so only its stopwatch is used.

const MAX_SAMPLES = 6;
const CLOCK_JUMP_MS = 500; // a larger difference than the line can explain means that a clock has jumped

export class ServerClock {
  /** @type {{offset: number, roundTrip: number}[]} */
  #samples = [];
  #offset = 0;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Tell whether a message bears a time so early that it was either slow, or the server's date has been set back.
   * @param {string} serverTime
   */
  seemsAheadOf(serverTime) {
    return this.now() - Date.parse(serverTime) > CLOCK_JUMP_MS;
  }

  /**
   * @param {string} serverTime
   * @param {number} roundTrip  In ms, or Infinity for a message that answers nothing.
   */
  observe(serverTime, roundTrip = Infinity) {
    const oneWay = roundTrip === Infinity ? 0 : roundTrip / 2;
    const offset = Date.parse(serverTime) + oneWay - performance.now();
    // A sleeping phone stops its stopwatch, and a server's date can be set either way. Both spoil every
    // earlier sample. A message that answers nothing may only be late, so it cannot show a step back.
    const step = roundTrip === Infinity ? offset - this.#offset : Math.abs(offset - this.#offset);
    if (step > oneWay + CLOCK_JUMP_MS) this.#samples = [];
    if (roundTrip === Infinity && this.#samples.length) return;
    this.#samples = [...this.#samples, { offset, roundTrip }].slice(-MAX_SAMPLES);
    this.#offset = this.#samples.reduce((a, b) => (b.roundTrip <= a.roundTrip ? b : a)).offset;
  }
}
