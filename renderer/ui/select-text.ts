/** For the focus of a field that comes filled in with a name, which typing should replace and not extend. */
export function selectText({ target }: FocusEvent): void {
  if (target instanceof HTMLInputElement) target.select()
}
