import { useEventListener } from '@vueuse/core'

export function isTextField(target: EventTarget | null): boolean {
  const selector = 'textarea, select, input:not([type=checkbox], [type=radio], [type=range])'
  return target instanceof Element && target.matches(selector)
}

/** Keys for a whole workspace, by `KeyboardEvent.key`. They rest while the person types or a dialog is open. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => unknown>): void {
  useEventListener('keydown', (event) => {
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || isTextField(event.target)
    const pressesButton =
      event.key === ' ' && event.target instanceof Element && event.target.matches(':is(button, input):focus-visible')
    if (isTaken || pressesButton || document.querySelector('dialog[open]') || !Object.hasOwn(actions, event.key)) return
    event.preventDefault()
    actions[event.key](event)
  })
}
