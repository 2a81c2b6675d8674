const SIZE = 624;

/** Return a generator of the same numbers as Python's `random.Random(seed).random`, with which PySolFC shuffles. */
export function mersenneTwister(seed: bigint): () => number {
  const key: number[] = [];
  for (let rest = seed; rest; rest >>= 32n) key.push(Number(rest & 0xffff_ffffn));

  const state = new Uint32Array(SIZE).fill(19_650_218, 0, 1);
  const spread = (index: number, factor: number) => Math.imul(state[index - 1] ^ (state[index - 1] >>> 30), factor);
  for (let index = 1; index < SIZE; index++) state[index] = spread(index, 1_812_433_253) + index;
  for (let step = 0, index = 1; step < 2 * SIZE - 1; step++) {
    const place = step % key.length;
    state[index] = step < SIZE ? (state[index] ^ spread(index, 1_664_525)) + key[place] + place : (state[index] ^ spread(index, 1_566_083_941)) - index;
    if (++index === SIZE) [state[0], index] = [state[SIZE - 1], 1];
  }
  state[0] = 0x8000_0000;

  let next = 0;
  function word(): number {
    const joined = (state[next] & 0x8000_0000) | (state[(next + 1) % SIZE] & 0x7fff_ffff);
    let bits = (state[next] = state[(next + 397) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908_b0df : 0));
    next = (next + 1) % SIZE;
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c_5680;
    bits ^= (bits << 15) & 0xefc6_0000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }
  return () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53;
}
