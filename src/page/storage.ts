// What outlives a reload. A browser may forbid storage, or be out of room, and the page then does without.
const keyOf = (name: string): string => `tremaux ${name}`;

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {
    // The value then lasts only as long as the page.
  }
}
