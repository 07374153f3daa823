// Numbers and phrases as the pages write them.

/** Only a certainty is 0% or 100%. A chance that merely rounds to one is `low` or `high`. */
export function percent(/** @type {number | null} */ chance, low = "1%", high = "99%") {
  if (chance === null) return "";
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return low;
  return rounded === 100 && chance <= 1 - 1e-9 ? high : `${rounded}%`;
}

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
