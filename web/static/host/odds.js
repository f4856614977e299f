// Turns an expected crowd into odds, and odds into a forecast.

/**
 * @typedef {{ guests: number, draws: number }} Crowd How many will play, and how often each will draw.
 * @typedef {Pick<Api.Prize, "stock" | "weight">} Odds
 */

/** @param {Odds[]} prizes */
export const totalStock = (prizes) => prizes.reduce((sum, { stock }) => sum + stock, 0);

/**
 * The blanks, or the weight of a miss beside weights equal to the stock, at which the crowd is
 * expected to win just about all of the stock. Winners stop drawing, so it is fewer than
 * guests × draws − stock.
 * @type {(stock: number, crowd: Crowd) => number}
 */
export function missesFor(stock, { guests, draws }) {
  if (stock <= 0 || stock >= guests) return 0;
  const chance = 1 - (1 - stock / guests) ** (1 / draws);
  return Math.round(stock / chance - stock);
}

/**
 * Each prize's chance in one draw while all are in stock, and the winners to expect.
 * @param {{ mode: Api.Mode, prizes: Odds[], misses: number }} round
 * @param {Crowd} crowd
 */
export function forecast({ mode, prizes, misses }, { guests, draws }) {
  const weights = prizes.map(({ stock, weight }) => (mode === "pool" ? stock : (weight ?? 0)));
  const total = weights.reduce((sum, weight) => sum + weight, misses) || 1;
  const chances = weights.map((weight) => weight / total);
  const chance = chances.reduce((sum, share) => sum + share, 0);
  const expectedDraws = chance ? (guests * (1 - (1 - chance) ** draws)) / chance : 0;
  const winners = prizes.reduce((sum, { stock }, i) => sum + Math.min(stock, expectedDraws * chances[i]), 0);
  return { chances, chance, winners: Math.round(winners) };
}
