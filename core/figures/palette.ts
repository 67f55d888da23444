/** Okabe and Ito's colour-blind-safe hues, shifted to stand out from each background. */
const PALETTES = {
  light: ['#0072b2', '#d55e00', '#009e73', '#b85a92', '#b07d00', '#3a9bd0', '#6b5bb5', '#5f6b66'],
  dark: ['#56b4e9', '#f08a45', '#35c49b', '#e09ac2', '#e6c34a', '#9ad4f5', '#a99cf0', '#a9b4ae'],
}

export const PALETTE_LENGTH = PALETTES.light.length

export function paletteEntry(index: number, background: keyof typeof PALETTES): string {
  return PALETTES[background][index % PALETTE_LENGTH]
}
