const waiting = new Map<object, () => void>()

/** Runs `paint` in the next frame. Of several asked for by one `owner`, only the last runs. */
export function onNextPaint(owner: object, paint: () => void): void {
  if (waiting.size === 0) requestAnimationFrame(paintAll)
  waiting.set(owner, paint)
}

function paintAll(): void {
  const paints = [...waiting.values()]
  waiting.clear()
  for (const paint of paints) paint()
}
