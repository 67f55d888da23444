/**
 * Takes over Ctrl-C, SIGTERM and SIGHUP for the rest of the process, so that a command can finish its work cleanly.
 * The listeners stay: one Ctrl-C arrives twice, from the terminal and from the launcher, and the second must not kill.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => controller.abort())
  return controller.signal
}
