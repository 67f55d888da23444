import { useEventListener } from '@vueuse/core'
import { computed, type ComputedRef, shallowRef, type Ref } from 'vue'
import { panned, timeAt, zoomed, type TimeRange } from './time-range'

export interface GestureTargets {
  view(): TimeRange
  setView(view: TimeRange): void
  select(range: TimeRange): void
  click(timeS: number, withAlt: boolean): void
}

/** A press that moves less than this is a click. */
const DRAG_PX = 4
const ZOOM_PER_WHEEL_PX = 0.002

/**
 * Over the plots, the wheel zooms and a drag selects; with Shift, or the middle button, both pan. Over the value axes
 * the wheel scrolls the panes. `plot` spans the time axis. Returns the moment under the pointer.
 */
export function useTraceGestures(
  surface: Readonly<Ref<HTMLElement | null>>,
  plot: Readonly<Ref<HTMLElement | null>>,
  targets: GestureTargets,
): ComputedRef<number | null> {
  const hoverFraction = shallowRef<number | null>(null)
  let press: { xPx: number; fraction: number; view: TimeRange; isPan: boolean; isDrag: boolean } | null = null

  function fractionAt({ clientX }: MouseEvent): number {
    const { left, width } = plot.value!.getBoundingClientRect()
    return (clientX - left) / width
  }
  const isOverPlot = (event: MouseEvent): boolean => fractionAt(event) >= 0 && fractionAt(event) <= 1

  useEventListener(
    surface,
    'wheel',
    (event) => {
      if (!isOverPlot(event)) return
      event.preventDefault()
      const view = targets.view()
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        targets.setView(panned(view, (event.deltaX || event.deltaY) / plot.value!.clientWidth))
      } else targets.setView(zoomed(view, Math.exp(event.deltaY * ZOOM_PER_WHEEL_PX), timeAt(view, fractionAt(event))))
    },
    { passive: false },
  )
  useEventListener(surface, 'pointerdown', (event) => {
    if (!isOverPlot(event) || event.button > 1 || (event.target as Element).closest('[draggable=true]')) return
    const isPan = event.shiftKey || event.button === 1
    press = { xPx: event.clientX, fraction: fractionAt(event), view: targets.view(), isPan, isDrag: false }
    surface.value!.setPointerCapture(event.pointerId)
  })
  useEventListener(surface, 'pointermove', (event) => {
    const fraction = fractionAt(event)
    hoverFraction.value = isOverPlot(event) ? fraction : null
    if (!press || !(press.isDrag ||= Math.abs(event.clientX - press.xPx) >= DRAG_PX)) return
    if (press.isPan) return targets.setView(panned(press.view, press.fraction - fraction))
    const ends = [timeAt(press.view, press.fraction), timeAt(targets.view(), Math.min(1, Math.max(0, fraction)))]
    targets.select({ fromS: Math.min(...ends), toS: Math.max(...ends) })
  })
  useEventListener(surface, 'pointerup', (event) => {
    if (press && !press.isDrag) targets.click(timeAt(press.view, press.fraction), event.altKey)
    press = null
  })
  useEventListener(surface, 'pointerleave', () => (hoverFraction.value = null))
  return computed(() => (hoverFraction.value === null ? null : timeAt(targets.view(), hoverFraction.value)))
}
