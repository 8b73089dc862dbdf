export const onMac = navigator.userAgent.includes('Mac');
export const onWindows = navigator.userAgent.includes('Windows');
export const MODIFIER = onMac ? '⌘' : 'Ctrl';

export const withModifier = (event: KeyboardEvent) => (onMac ? event.metaKey : event.ctrlKey);

export function isTextField(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select')
  );
}

export const dialogIsOpen = () => document.querySelector('[aria-modal], [role=menu]') !== null;

/** The key, if it was pressed alone and is meant for the screen rather than a field or a dialog. */
export function plainKey(event: KeyboardEvent): string | undefined {
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  return taken || isTextField(event.target) || dialogIsOpen() ? undefined : event.key;
}

/** For a textarea, where Enter alone makes a new line. */
export function submitOnModifiedEnter(
  event: KeyboardEvent & { currentTarget: HTMLTextAreaElement },
) {
  if (event.key === 'Enter' && withModifier(event)) event.currentTarget.form?.requestSubmit();
}
