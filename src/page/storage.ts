// What outlives a reload. A browser may forbid storage, or be out of room, and the page then does without.
const keyOf = (name: string): string => `tremaux ${name}`;

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was kept. */
export function remember(name: string, value: string): boolean {
  try {
    localStorage.setItem(keyOf(name), value);
    return true;
  } catch {
    return false;
  }
}
