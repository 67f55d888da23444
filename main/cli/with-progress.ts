import type { JobOptions } from '../jobs/job'
import { interruption } from './interrupt'

/** Runs work that Ctrl-C cancels. A terminal shows how far it is, on a line that is cleared afterwards. */
export async function withProgress<Value>(
  title: string,
  work: (options: JobOptions) => Promise<Value>,
): Promise<Value> {
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
  }
  try {
    return await work({
      signal: interruption(),
      onProgress: (fraction) => show(`${title}… ${Math.floor(fraction * 100)}%`),
    })
  } finally {
    show('')
  }
}
