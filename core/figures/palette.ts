/**
 * The first hues are Okabe and Ito's. All are shifted to stand out from each background, and to stay apart with each kind
 * of colour blindness, for which the last four differ from the others in lightness.
 */
const PALETTES = {
  light: '#0072b2 #d55e00 #009e73 #ac448a #ca830a #2c99e1 #5a42a1 #6d6455 #5f0000 #09156b #115900 #7e1f58'.split(' '),
  dark: '#56b4e9 #f08a45 #35c49b #f6b2e1 #cdc242 #b4eaff #9383dc #b6cab7 #c72c00 #3d6dc1 #d8ffa7 #9c488d'.split(' '),
}

export const PALETTE_LENGTH = PALETTES.light.length

/** In place of an index: the colour of text, for marks that lie on those of any colour. */
export const INK = -1
const INKS = { light: '#111111', dark: '#ffffff' }

export function paletteEntry(index: number, background: keyof typeof PALETTES): string {
  return index === INK ? INKS[background] : PALETTES[background][index % PALETTE_LENGTH]
}

const STRIPE_ANGLES_DEG = [45, 135, 0, 90]

/**
 * What tells apart things that are shown together and share a colour. For each of their places in the palette: the angle
 * of its stripes, clockwise from level, or undefined for the first of a colour, which is plain.
 */
export function stripeAnglesDeg(colors: number[]): (number | undefined)[] {
  const counts = new Map<number, number>()
  return colors.map((color) => {
    const earlierCount = counts.get(color % PALETTE_LENGTH) ?? 0
    counts.set(color % PALETTE_LENGTH, earlierCount + 1)
    return earlierCount === 0 ? undefined : STRIPE_ANGLES_DEG[(earlierCount - 1) % STRIPE_ANGLES_DEG.length]
  })
}

export const STRIPE_PX = 3

/** A CSS background. */
export function striped(color: string, angleDeg: number | undefined): string {
  if (angleDeg === undefined) return color
  return `repeating-linear-gradient(${angleDeg}deg, ${color} 0 ${STRIPE_PX}px, transparent 0 ${2 * STRIPE_PX}px)`
}
