import { createGlobalState, useLocalStorage } from '@vueuse/core'
import { computed, type WritableComputedRef } from 'vue'
import type { Channel } from '../../../core/signals/channel'
import { defaultLayout, type PaneLayout } from './pane-layout'

/** The layouts changed longest ago are forgotten beyond this many. */
const KEPT_LAYOUTS = 100

const useSavedLayouts = createGlobalState(() =>
  useLocalStorage<[string, PaneLayout][]>('trace-layouts', [], { shallow: true }),
)

/** The remembered layout, shared by the live view and every session that has the same channels. */
export function usePaneLayout(channels: () => Channel[]): WritableComputedRef<PaneLayout> {
  const saved = useSavedLayouts()
  const key = computed(() =>
    JSON.stringify(
      channels()
        .map(({ name, kind }) => `${kind} ${name}`)
        .sort(),
    ),
  )
  return computed({
    get: () => saved.value.find(([each]) => each === key.value)?.[1] ?? defaultLayout(channels()),
    set: (layout) => {
      const others = saved.value.filter(([each]) => each !== key.value).slice(1 - KEPT_LAYOUTS)
      saved.value = [...others, [key.value, layout]]
    },
  })
}
