import { OaklingError, toProblem } from '../../../core/errors'

/** The binding reports causes only as the system's words. On Windows, "Access denied" means busy. */
export function openingError(path: string, baud: number, error: unknown): OaklingError {
  const cause = error instanceof Error ? error.message : String(error)
  if (/no such (file|device)|file not found|not a directory/i.test(cause)) {
    return new OaklingError(
      'port-missing',
      `There is no port ${path}.`,
      'Plug the board in, and check the list of ports.',
    )
  }
  if (/cannot lock port|resource busy|access denied/i.test(cause)) {
    return new OaklingError(
      'port-busy',
      `The port ${path} is in use by another program.`,
      'Close the serial monitor or uploader that holds it.',
    )
  }
  if (/permission denied|not permitted/i.test(cause)) {
    return new OaklingError(
      'port-forbidden',
      `You have no permission to open ${path}.`,
      'Join the group that owns it (on most Linux systems: sudo usermod -aG dialout $USER), then log in again.',
    )
  }
  if (/inappropriate ioctl|is a directory/i.test(cause)) {
    return new OaklingError('not-a-port', `${path} is not a serial port.`, 'Choose one from the list of ports.')
  }
  return new OaklingError(
    'port-failed',
    `The port ${path} could not be opened at ${baud} baud (${cause.replace(/^Error:? /, '')}).`,
    'Check the path and the baud rate, or plug the board in again.',
  )
}

export function controlLinesError(path: string, error: unknown): OaklingError {
  return new OaklingError(
    'port-lines',
    `The adapter on ${path} did not let DTR and RTS be set (${toProblem(error).message.replace(/^Error:? /, '')}).`,
    'If the board stays silent, press its reset button, or install the driver from the adapter’s manufacturer.',
  )
}

export function unpluggedError(path: string): OaklingError {
  return new OaklingError(
    'port-unplugged',
    `The port ${path} was unplugged.`,
    'Check the cable. Oakling reconnects when the board is back.',
  )
}
