export interface Figure {
  name: string
  unit: string
  measured: number
  /** What `measured` is held against. Measure it in the same run, so that the ratio holds on any machine. */
  baseline: { name: string; value: number }
  /** A bound on measured ÷ baseline. */
  target: { atMost: number } | { atLeast: number }
}

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 })

/** Prints a figure beside its baseline and target. A miss makes the benchmark exit with 1. */
export function report({ name, unit, measured, baseline, target }: Figure): void {
  const ratio = measured / baseline.value
  const [met, bound] =
    'atMost' in target
      ? [ratio <= target.atMost, `≤ ${target.atMost}`]
      : [ratio >= target.atLeast, `≥ ${target.atLeast}`]
  console.log(
    `${name}: ${digits.format(measured)} ${unit}; ${baseline.name}: ${digits.format(baseline.value)} ${unit}; ` +
      `ratio ${digits.format(ratio)}, target ${bound}: ${met ? 'met' : 'MISSED'}`,
  )
  if (!met) process.exitCode = 1
}

/** The median time of `runs` runs of `work`. */
export async function medianMs(work: () => unknown, runs = 5): Promise<number> {
  const timesMs: number[] = []
  for (let run = 0; run < runs; run++) {
    const startMs = performance.now()
    await work()
    timesMs.push(performance.now() - startMs)
  }
  return timesMs.sort((a, b) => a - b)[Math.floor(runs / 2)]
}
