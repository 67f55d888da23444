import { useDebounceFn, usePreferredDark } from '@vueuse/core'
import { computed, shallowRef } from 'vue'
import { PALETTE_LENGTH, paletteEntry } from '../../core/figures/palette'

export const isDark = usePreferredDark()

export function paletteColor(index: number): string {
  return paletteEntry(index, isDark.value ? 'dark' : 'light')
}

const STORAGE_KEY = 'colors'
/** The names first shown longest ago are forgotten beyond this many. */
const KEPT_NAMES = 5000

const slots = new Map<string, number>(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '[]') as [string, number][])
/** Only a choice redraws: giving a new name its colour changes nothing that is on screen. */
const choiceCount = shallowRef(0)
const save = useDebounceFn(() => localStorage.setItem(STORAGE_KEY, JSON.stringify([...slots].slice(-KEPT_NAMES))), 0)
let nextSlot = slots.size

/** A name keeps its colour everywhere and across restarts. Names take the palette in the order first shown. */
export function paletteIndexOf(name: string): number {
  void choiceCount.value
  if (!slots.has(name)) {
    slots.set(name, nextSlot++ % PALETTE_LENGTH)
    void save()
  }
  return slots.get(name)!
}

export function recolor(name: string, paletteIndex: number): void {
  slots.set(name, paletteIndex)
  choiceCount.value++
  void save()
}

export function colorOf(name: string): string {
  return paletteColor(paletteIndexOf(name))
}

/** The page's tokens, for canvases, which cannot read CSS. */
export const canvasTheme = computed(() =>
  isDark.value
    ? { text: '#a0a9a3', strongText: '#e4e8e5', grid: '#272c31', background: '#16191c' }
    : { text: '#59625c', strongText: '#1c2420', grid: '#eceeea', background: '#ffffff' },
)
