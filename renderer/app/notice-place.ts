/** Pixels from the window's right and bottom edges. */
interface Place {
  right: number
  bottom: number
}

const CONTROLS = ':is(button, input, select, textarea):enabled, a[href], [data-keep-clear]'
/** Covering the button that a view is about, or an area marked `data-keep-clear`, counts for this many others. */
const MAIN_CONTROL_WEIGHT = 100
const [SIDE_PX, FOOT_PX, HEAD_PX, STEP_PX] = [10, 32, 48, 80]

/** The first place, going left from the bottom right corner and then up, where `notices` cover the fewest controls. */
export function clearestPlace(notices: HTMLElement): Place {
  const { offsetWidth: width, offsetHeight: height } = notices
  const scope = [...document.querySelectorAll('dialog:modal')].at(-1) ?? document
  const controls = [...scope.querySelectorAll(CONTROLS)]
    .filter((control) => !notices.contains(control))
    .map((control) => ({
      box: control.getBoundingClientRect(),
      weight: control.matches('.primary, .stop, [data-keep-clear]') ? MAIN_CONTROL_WEIGHT : 1,
    }))
  let best = { place: { right: SIDE_PX, bottom: FOOT_PX }, cost: Infinity }
  for (let bottom = FOOT_PX; bottom + height <= innerHeight - HEAD_PX; bottom += STEP_PX) {
    for (let right = SIDE_PX; right + width <= innerWidth - SIDE_PX; right += STEP_PX) {
      const [x, y] = [innerWidth - right, innerHeight - bottom]
      const cost = controls
        .filter(({ box }) => box.left < x && box.right > x - width && box.top < y && box.bottom > y - height)
        .reduce((sum, { weight }) => sum + weight, 0)
      if (cost === 0) return { right, bottom }
      if (cost < best.cost) best = { place: { right, bottom }, cost }
    }
  }
  return best.place
}
