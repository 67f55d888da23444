import { STRIPE_PX } from '../../core/figures/palette'
import type { Label, Span } from '../../core/labels/label'
import type { TimeRange } from '../ui/traces/time-range'

export type Bar = Span & Pick<Label, 'name' | 'polarity'>

export interface LanePicture {
  view: TimeRange
  widthPx: number
  colorOf: (name: string) => string
  /** By name, for those whose colour another name in the lane has too. */
  stripesDeg: Map<string, number | undefined>
  /** In the lane of a class set, a bar carries its name where there is room. */
  showsNames: boolean
  ink: string
  /** In order of their starts, as is `pending`. */
  bars: Bar[]
  /** Not labels yet: a preview, or one whose key is down. */
  pending: Bar[]
  chosen?: Bar
}

export const LANE_HEIGHT_PX = 20
const MIN_WIDTH_PX = 3
const TEXT_MARGIN_PX = 3

function stripes(pen: CanvasRenderingContext2D, color: string, angleDeg: number): CanvasPattern {
  const tile = new OffscreenCanvas(1, 2 * STRIPE_PX)
  Object.assign(tile.getContext('2d')!, { fillStyle: color }).fillRect(0, 0, 1, STRIPE_PX)
  const pattern = pen.createPattern(tile, 'repeat')!
  pattern.setTransform(new DOMMatrix().rotate(angleDeg))
  return pattern
}

/** Positives fill the lane and negatives are hollow. Bars within a pixel of each other are painted once. */
export function drawLane(canvas: HTMLCanvasElement, picture: LanePicture): void {
  const { view, widthPx, colorOf, stripesDeg, showsNames, ink, bars, pending, chosen } = picture
  const [width, height] = [widthPx, LANE_HEIGHT_PX].map((sizePx) => Math.round(sizePx * devicePixelRatio))
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  const pen = canvas.getContext('2d')!
  pen.reset()
  pen.scale(devicePixelRatio, devicePixelRatio)
  const pxPerS = widthPx / (view.toS - view.fromS)
  const xOf = (timeS: number): number => Math.round(Math.max(-9, Math.min(widthPx + 9, (timeS - view.fromS) * pxPerS)))

  const patterns = new Map<string, CanvasPattern>()
  function fillOf(name: string): string | CanvasPattern {
    const angleDeg = stripesDeg.get(name)
    if (angleDeg !== undefined && !patterns.has(name)) patterns.set(name, stripes(pen, colorOf(name), angleDeg))
    return patterns.get(name) ?? colorOf(name)
  }

  function paint(list: Bar[], opacity: number): void {
    const reachedPx = { positive: -Infinity, negative: -Infinity }
    for (const { name, startS, endS, polarity } of list) {
      if (startS > view.toS) break
      if (endS < view.fromS) continue
      const left = xOf(startS) - (startS === endS ? 1 : 0)
      const right = Math.max(xOf(endS), left + MIN_WIDTH_PX)
      if (right - left === MIN_WIDTH_PX && left < reachedPx[polarity]) continue
      reachedPx[polarity] = right
      const isPositive = polarity === 'positive'
      const [top, tall] = isPositive ? [1, LANE_HEIGHT_PX - 2] : [5, LANE_HEIGHT_PX - 10]
      pen.globalAlpha = opacity
      pen.fillStyle = fillOf(name)
      pen.strokeStyle = colorOf(name)
      if (right - left === MIN_WIDTH_PX) {
        pen.fillRect(left, top, MIN_WIDTH_PX, tall)
        continue
      }
      pen.strokeRect(left + 0.5, top + 0.5, right - left - 1, tall - 1)
      pen.globalAlpha = opacity * 0.45
      if (isPositive) pen.fillRect(left, top, right - left, tall)
      const textPx = Math.max(0, left) + TEXT_MARGIN_PX
      if (!showsNames || textPx + pen.measureText(name).width > Math.min(right, widthPx)) continue
      Object.assign(pen, { globalAlpha: 1, fillStyle: ink })
      pen.fillText(name, textPx, LANE_HEIGHT_PX / 2)
    }
  }

  Object.assign(pen, { font: '11px system-ui', textBaseline: 'middle' })
  paint(bars, 1)
  pen.setLineDash([3, 2])
  paint(pending, 0.7)
  if (!chosen) return
  pen.setLineDash([])
  Object.assign(pen, { globalAlpha: 1, strokeStyle: ink, lineWidth: 2 })
  pen.strokeRect(xOf(chosen.startS) - 1, 1, xOf(chosen.endS) - xOf(chosen.startS) + 2, LANE_HEIGHT_PX - 2)
}

/** The name of the bar under the pointer, for a tooltip, since a narrow bar has no room for it. */
export function nameAt({ currentTarget, offsetX }: PointerEvent, bars: Bar[], view: TimeRange): string {
  const sPerPx = (view.toS - view.fromS) / (currentTarget as Element).clientWidth
  const timeS = view.fromS + offsetX * sPerPx
  const near = (slackS: number): Bar | undefined =>
    bars.findLast(({ startS, endS }) => startS - slackS <= timeS && timeS <= endS + slackS)
  return (near(0) ?? near(MIN_WIDTH_PX * sPerPx))?.name ?? ''
}
