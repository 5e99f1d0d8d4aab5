/** Never 0. */
export function randomId(): bigint {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (BigInt(high) << 32n) | BigInt(low) | 1n;
}

export function randomToken(): string {
  return [randomId(), randomId(), randomId()].map((bits) => bits.toString(32)).join("");
}
