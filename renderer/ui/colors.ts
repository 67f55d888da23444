import { usePreferredDark } from '@vueuse/core'
import { computed } from 'vue'

export const isDark = usePreferredDark()

/** Okabe and Ito's colour-blind-safe hues, shifted to stand out from each background. */
const LIGHT = ['#0072b2', '#d55e00', '#009e73', '#b85a92', '#b07d00', '#3a9bd0', '#6b5bb5', '#5f6b66']
const DARK = ['#56b4e9', '#f08a45', '#35c49b', '#e09ac2', '#e6c34a', '#9ad4f5', '#a99cf0', '#a9b4ae']

export function paletteColor(index: number): string {
  const palette = isDark.value ? DARK : LIGHT
  return palette[index % palette.length]
}

const slots = new Map<string, number>()

/** A name keeps its colour everywhere. Names take the palette in the order first shown, so neighbours differ. */
export function colorOf(name: string): string {
  const slot = slots.get(name) ?? slots.size
  slots.set(name, slot)
  return paletteColor(slot)
}

/** The page's tokens, for canvases, which cannot read CSS. */
export const canvasTheme = computed(() =>
  isDark.value
    ? { text: '#a0a9a3', grid: '#272c31', background: '#16191c' }
    : { text: '#59625c', grid: '#eceeea', background: '#ffffff' },
)
