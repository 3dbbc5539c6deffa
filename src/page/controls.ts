import { clamp } from './clamp.js';
import { byId } from './dom.js';
import { recall, remember } from './storage.js';

export type Actions = Readonly<Record<string, () => void>>;

/** Fields and lists keep their own keys, and a button its space bar. The list of speeds needs only up and down. */
function isKeyTaken(event: KeyboardEvent): boolean {
  const { key } = event;
  const [element] = event.composedPath() as HTMLElement[];
  if (element.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  if (element.matches('#speed')) return false;
  return (
    element.isContentEditable ||
    element.matches('input, textarea, select') ||
    (key === ' ' && element.matches('button, summary'))
  );
}

/** A control that was used with the pointer gives the focus back, so that the keys go on working. */
function releaseFocus(): void {
  let usesPointer = false;
  document.addEventListener('pointerdown', () => {
    usesPointer = true;
  });
  document.addEventListener('keydown', () => {
    usesPointer = false;
  });
  for (const [type, controls] of [
    ['click', 'button, summary'],
    ['change', 'select'],
  ])
    document.addEventListener(
      type,
      ({ target }) => usesPointer && (target as Element).closest<HTMLElement>(controls)?.blur(),
    );
}

/** Gives each action to the button with its id, and to the keys in that button's `aria-keyshortcuts`. */
export function bindControls(actions: Actions): void {
  const byKey = new Map<string, () => void>();
  for (const [id, action] of Object.entries(actions)) {
    const button = byId(id);
    const keys = (button.getAttribute('aria-keyshortcuts') as string).split(' ');
    button.onclick = () => action();
    button.title = `${button.ariaLabel ?? button.textContent} (${keys[0]})`;
    for (const key of keys) byKey.set(key === 'Space' ? ' ' : key.toLowerCase(), action);
  }
  releaseFocus();
  document.addEventListener('keydown', (event) => {
    const action = byKey.get(event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isKeyTaken(event)) return;
    event.preventDefault();
    action();
  });
}

export function changeSpeed(change: number): void {
  const speed = byId<HTMLSelectElement>('speed');
  speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
}

/** Follows the system until the reader chooses. Returns how to switch. */
export function followTheme(onChange: () => void): () => void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (isDark: boolean): void => {
    dataset.theme = isDark ? 'dark' : 'light';
    byId('theme').ariaPressed = String(isDark);
    onChange();
  };
  const follow = (): void => apply((recall('theme') ?? (system.matches ? 'dark' : 'light')) === 'dark');
  system.onchange = follow;
  follow();
  return () => {
    apply(dataset.theme === 'light');
    remember('theme', dataset.theme as string);
  };
}
