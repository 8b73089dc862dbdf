export const THEMES = { system: 'System', light: 'Light', dark: 'Dark' };
export type Theme = keyof typeof THEMES;

let chosen = $state((localStorage.getItem('theme') ?? 'system') as Theme);

export const theme = {
  get current() {
    return chosen;
  },
  set current(next: Theme) {
    chosen = next;
    localStorage.setItem('theme', next);
  },
};
