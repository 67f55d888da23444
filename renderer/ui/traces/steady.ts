import { computed, type ComputedRef } from 'vue'

/** Keeps the same plain value until its contents differ, so that an equal one asks and redraws nothing. */
export function steady<Value>(read: () => Value): ComputedRef<Value> {
  return computed<Value>((before) => {
    const value = read()
    return before && JSON.stringify(before) === JSON.stringify(value) ? before : value
  })
}
