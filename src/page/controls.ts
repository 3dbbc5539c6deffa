import { clamp } from './bounds.js';
import { byId } from './dom.js';

export type Actions = Readonly<Record<string, () => void>>;

/** Fields and lists keep their own keys, and a button its space bar. */
function isKeyTaken({ key, target }: KeyboardEvent): boolean {
  const element = target as HTMLElement;
  if (element.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  return element.matches('input, textarea, select') || (key === ' ' && element.matches('button, summary'));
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
  system.onchange = () => apply(system.matches);
  apply(system.matches);
  return () => apply(dataset.theme === 'light');
}
