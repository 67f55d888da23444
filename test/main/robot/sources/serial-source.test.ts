import { execFile } from 'node:child_process'
import { chmodSync, realpathSync } from 'node:fs'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openingError } from '../../../../main/robot/sources/port-errors'
import { SerialSource } from '../../../../main/robot/sources/serial-source'
import { StandbyStop } from '../../../../main/robot/sources/standby-stop'
import { NO_PTY, openPty } from '../../../support/pty'
import { scratchFile } from '../../../support/scratch-file'

const PATIENCE = { timeout: 10_000 }

async function open(path: string) {
  const heard = { text: '', lost: [] as string[] }
  const source = await SerialSource.open(path, 115_200)
  source.listen({
    onBytes: (bytes) => (heard.text += Buffer.from(bytes).toString()),
    onLost: ({ code }) => heard.lost.push(code),
  })
  onTestFinished(() => source.close())
  return { source, heard }
}

test('Windows calls a busy port "Access denied"', () => {
  expect(openingError('COM3', 9600, new Error('Opening COM3: Access denied')).code).toBe('port-busy')
})

describe.skipIf(NO_PTY)(NO_PTY ?? 'on a pseudo-terminal', () => {
  test('missing, busy and not a port each have their own message, and closing frees the port', async () => {
    const pty = await openPty()
    onTestFinished(pty.close)
    await expect(open(`${pty.path}-absent`)).rejects.toMatchObject({ code: 'port-missing' })
    await expect(open(scratchFile('1,2'))).rejects.toMatchObject({ code: 'not-a-port' })
    const { source } = await open(pty.path)
    await expect(open(pty.path)).rejects.toMatchObject({ code: 'port-busy' })
    await source.close()
    expect(source.write(Buffer.from('stale'))).toBe(false)
    await open(pty.path)
  })

  test('a stop that stands by is not sent at a close, and leaves the port free at once', async () => {
    const pty = await openPty()
    onTestFinished(pty.close)
    const { source } = await open(pty.path)
    source.stopIfKilled(Buffer.from('first'))
    source.stopIfKilled(null)
    source.stopIfKilled(Buffer.from('second'))
    await source.close()
    ;(await open(pty.path)).source.write(Buffer.from('end'))
    await vi.waitFor(() => expect(pty.received()).toBe('end'), PATIENCE)
  })

  test('where a port cannot be shared, the stop is sent by opening it again', async () => {
    const pty = await openPty()
    onTestFinished(pty.close)
    const standby = new StandbyStop({ path: pty.path, baud: 9600, fd: null }, Buffer.from('S\r'))
    onTestFinished(() => standby.dismiss())
    // As the death of this process would.
    standby.child.stdin.destroy()
    await vi.waitFor(() => expect(pty.received()).toBe('S\rS\rS\r'), PATIENCE)
  })

  test('both lines are set, only a board’s refusal is reported, and a port drains before it closes', async () => {
    const pty = await openPty()
    onTestFinished(pty.close)
    const { source: terminal } = await open(pty.path)
    expect(terminal.controlLinesProblem).toBeUndefined()
    await terminal.close()

    // The real port, under a name that is no pseudo-terminal's. It refuses the lines as some adapters do.
    const { binding } = (await import('serialport')).SerialPort
    const port = await binding.open({ path: pty.path, baudRate: 9600 })
    const [set, drain, close] = ['set', 'drain', 'close'].map((name) => vi.spyOn(port, name))
    vi.spyOn(binding, 'open').mockResolvedValueOnce(port)
    const { source } = await open('COM3')
    expect(set).toHaveBeenCalledWith({ dtr: true, rts: true })
    expect(source.controlLinesProblem).toMatchObject({ code: 'port-lines', message: expect.stringContaining('COM3') })
    drain.mockReturnValue(new Promise(() => undefined))
    await source.close()
    expect(drain).toHaveBeenCalledBefore(close)
    expect(port.isOpen).toBe(false)
  })

  test('no permission has its own message', async () => {
    const pty = await openPty()
    onTestFinished(pty.close)
    chmodSync(pty.path, 0)
    // Root may open any port, so a child gives that up once it has loaded the library.
    const script = `const { binding } = require('serialport').SerialPort
      if (process.getuid() === 0) process.setuid(65534)
      binding.open({ path: process.argv[1], baudRate: 9600 }).catch((error) => console.log(error.message))`
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, realpathSync(pty.path)])
    expect(openingError(pty.path, 9600, new Error(stdout))).toMatchObject({
      code: 'port-forbidden',
      remedy: expect.stringContaining('dialout'),
    })
  })

  test.each(['idle', 'in mid-stream'])('an unplug is noticed, once: %s', async (when) => {
    const pty = await openPty()
    const { heard } = await open(pty.path)
    void pty.write('1\n'.repeat(when === 'idle' ? 1 : 20_000_000))
    await vi.waitFor(() => expect(heard.text).not.toBe(''), PATIENCE)
    await pty.close()
    await vi.waitFor(() => expect(heard.lost).toEqual(['port-unplugged']), PATIENCE)
  })

  test('a blocked write neither stops reads nor queues without limit', async () => {
    const pty = await openPty('port', { isDeaf: true })
    onTestFinished(pty.close)
    const { source, heard } = await open(pty.path)
    // Nothing reads the other end, so its buffers fill.
    let refusalsInARow = 0
    const fill = () => expect((refusalsInARow = source.write(Buffer.alloc(4096)) ? 0 : refusalsInARow + 1)).toBe(20)
    await vi.waitFor(fill, { ...PATIENCE, interval: 5 })
    await pty.write('still heard')
    await vi.waitFor(() => expect(heard.text).toBe('still heard'), PATIENCE)
  })
})
