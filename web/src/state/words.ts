/** Small parts of sentences. */

export function count(amount: number, unit: string): string {
  return `${amount.toLocaleString("en")} ${unit}${amount === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return text && capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

export function causeOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
