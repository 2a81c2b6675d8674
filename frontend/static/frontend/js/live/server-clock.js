// The server's time. The device's own date may be wrong, so only its stopwatch is used.

const SAMPLES = 6;

export class ServerClock {
  /** @type {{offset: number, roundTrip: number}[]} */
  #samples = [];
  #offset = 0;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * @param {string} serverTime
   * @param {number} roundTrip  In ms, or Infinity for a message that answers nothing.
   */
  observe(serverTime, roundTrip = Infinity) {
    const oneWay = roundTrip === Infinity ? 0 : roundTrip / 2;
    const offset = Date.parse(serverTime) + oneWay - performance.now();
    // A stopwatch stands still while a phone sleeps, which spoils every earlier sample.
    if (offset - this.#offset > oneWay + 1000) this.#samples = [];
    if (roundTrip === Infinity && this.#samples.length) return;
    this.#samples = [...this.#samples, { offset, roundTrip }].slice(-SAMPLES);
    this.#offset = this.#samples.reduce((a, b) => (b.roundTrip <= a.roundTrip ? b : a)).offset;
  }
}
