import { usePreferredDark } from '@vueuse/core'
import { computed } from 'vue'
import { paletteEntry } from '../../core/figures/palette'

export const isDark = usePreferredDark()

export function paletteColor(index: number): string {
  return paletteEntry(index, isDark.value ? 'dark' : 'light')
}

const slots = new Map<string, number>()

/** A name keeps its colour everywhere. Names take the palette in the order first shown, so neighbours differ. */
export function paletteIndexOf(name: string): number {
  const slot = slots.get(name) ?? slots.size
  slots.set(name, slot)
  return slot
}

export function colorOf(name: string): string {
  return paletteColor(paletteIndexOf(name))
}

/** The page's tokens, for canvases, which cannot read CSS. */
export const canvasTheme = computed(() =>
  isDark.value
    ? { text: '#a0a9a3', grid: '#272c31', background: '#16191c' }
    : { text: '#59625c', grid: '#eceeea', background: '#ffffff' },
)
