import { type Ref, ref, watchEffect } from 'vue'

/** True from when `isTrue` first is, so that a fold does not shut while someone puts a setting in it back. */
export function useOnceTrue(isTrue: () => boolean): Ref<boolean> {
  const hasBeen = ref(false)
  watchEffect(() => (hasBeen.value ||= isTrue()))
  return hasBeen
}
