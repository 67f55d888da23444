import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import { OaklingError, type Problem } from '../../../core/errors'
import { name as sessionName } from '../../../core/fields'
import type { DeviceStatus, RobotStatus } from '../../../core/robot/status'
import { CUT_WINDOW_S, type DecoderCounts } from '../../../core/wire/codec'
import { withLab, type Lab } from '../../lab/lab'
import { BITS_PER_BYTE } from '../../robot/sources/byte-source'
import { Stations } from '../../robot/stations'
import { interruption } from '../interrupt'
import { keepingAwake } from '../keep-awake'
import { noFramesError, noRowsError } from '../no-rows'
import { positiveNumber } from '../options'
import { addPortOptions, type ChosenPort, withOpenPorts } from '../port-options'

const LINGER_MS = 250
const MAX_LINGERS = 8
const POLL_MS = 20

interface RecordOptions {
  name?: string
  seconds?: number
  interrupted: AbortSignal
}

/** How one device's recording went. */
type Outcome = ChosenPort & DeviceStatus & { hasBytes: boolean }

const say = (text: string): unknown => process.stderr.write(`${text}\n`)
const rowsText = (rows: number): string => `${rows} ${rows === 1 ? 'row' : 'rows'}`

function lossesText({ invalid, rejected, dropped, lostReplies = 0 }: DecoderCounts, { profile }: ChosenPort): string {
  const { frame, servos } = profile?.device ?? {}
  const losses = Object.entries({
    'invalid values': invalid,
    [(frame ?? servos) ? 'rejected frames' : 'rejected lines']: rejected,
    'dropped samples': dropped - lostReplies,
    'missed replies': lostReplies,
  })
  return losses.map(([what, count]) => (count > 0 ? `; ${what}: ${count}` : '')).join('')
}

function summary(outcomes: Outcome[], movedTo: string | undefined): string {
  const rows = outcomes.reduce((sum, { counts }) => sum + counts.rows, 0)
  const saved = `Saved ${rowsText(rows)}${movedTo ? ` in ${movedTo}` : ''}`
  if (outcomes.length === 1) return `${saved}${lossesText(outcomes[0].counts, outcomes[0])}.`
  const each = outcomes.map((one) => `\n  ${one.name}: ${rowsText(one.counts.rows)}${lossesText(one.counts, one)}.`)
  return `${saved}.${each.join('')}`
}

/** Returns the problem that ended the recording early, if one did. Others are printed as they arise. */
async function watch(stations: Stations, seconds: number, interrupted: AbortSignal): Promise<Problem | null> {
  const endMs = performance.now() + seconds * 1000
  let status = stations.status()
  const warned: (string | undefined)[] = []
  const update = (next: RobotStatus): void => {
    next.devices.forEach(({ name, connection, problem }, place) => {
      const whose = next.devices.length > 1 ? `${name}: ` : ''
      if (connection === 'connected' && status.devices[place].connection === 'reconnecting')
        say(`${whose}Reconnected. The recording continues, with a gap.`)
      if (problem && problem.code !== warned[place]) say(`${whose}${problem.message} ${problem.remedy}`)
      warned[place] = problem?.code
    })
    status = next
  }
  update(status)
  stations.on('status', update)
  while (status.recording && performance.now() < endMs && !interrupted.aborted) await sleep(POLL_MS)
  stations.off('status', update)
  return status.recording ? null : status.problem
}

/** Bytes sent before Ctrl-C may still be in buffers. While they come faster than the wire allows, more are waiting. */
async function readBacklog(stations: Stations, ports: ChosenPort[]): Promise<void> {
  for (let round = 0; round < MAX_LINGERS; round++) {
    const before = stations.receivedBytesEach
    await sleep(LINGER_MS)
    const bits = stations.receivedBytesEach.map((count, place) => (count - before[place]) * BITS_PER_BYTE)
    if (ports.every(({ baud }, place) => bits[place] <= (baud * LINGER_MS) / 1000)) return
  }
}

/** Says why a device gave no row. It is a failure where its bytes were not understood, and no other gave one. */
async function explainNoRows(lab: Lab, sessionId: string, outcomes: Outcome[]): Promise<void> {
  const { name: sessionName, rowCount } = await lab.read('sessions.get', sessionId)
  const errors: OaklingError[] = []
  for (const { name, path, profile, counts, problem, hasBytes } of outcomes) {
    if (counts.rows > 0) continue
    const device = profile?.device
    if (!hasBytes) {
      const check = device ? `${device.name} has power and is on` : 'the board is running and prints to'
      say(`Nothing arrived from ${path}. Check that ${check} this port.`)
      continue
    }
    const of = outcomes.length > 1 ? name : undefined
    const kept = { labPath: lab.path, sessionName, of }
    const console = await lab.read('sessions.events', { sessionId, which: 'console', device: of, limit: 50 })
    const isLines = !(device?.frame ?? device?.poll ?? device?.servos ?? device?.codec)
    errors.push(device && !isLines ? noFramesError(kept, device.name, problem) : noRowsError(kept, console))
  }
  const failure = rowCount === 0 ? errors.pop() : undefined
  for (const { message, remedy } of errors) say(`${message} ${remedy}`)
  if (failure) throw failure
}

async function recordInto(
  lab: Lab,
  stations: Stations,
  ports: ChosenPort[],
  options: RecordOptions,
): Promise<Outcome[]> {
  const { name, seconds = Infinity, interrupted } = options
  let last: { status: RobotStatus; byteCounts: number[] }
  try {
    for (const { path, baud, profile } of ports) await stations.add({ kind: 'serial', path, baud }, profile)
    // Until the window has passed, a first line would be taken as cut. Twice its length allows for early timers.
    await Promise.all([stations.startRecording(lab, name), sleep(2 * CUT_WINDOW_S * 1000)])
    say(`Recording ${ports.map(({ path, baud }) => `${path} at ${baud} baud`).join(', ')}. Press Ctrl-C to stop.`)
    const problem = await watch(stations, seconds, interrupted)
    if (problem) throw new OaklingError(problem.code, problem.message, problem.remedy)
    if (interrupted.aborted) await readBacklog(stations, ports)
    last = { status: stations.status(), byteCounts: stations.receivedBytesEach }
  } finally {
    await stations.disconnect()
  }
  const { status, byteCounts } = last
  const outcomes = stations.status().devices.map(({ counts }, place) => ({
    ...ports[place],
    ...status.devices[place],
    counts,
    hasBytes: byteCounts[place] > 0,
  }))
  if (status.recording) await explainNoRows(lab, status.recording.sessionId, outcomes)
  return outcomes
}

async function record(labPath: string, ports: ChosenPort[], options: RecordOptions): Promise<void> {
  await withOpenPorts(ports, async (openPort) => {
    const { lab, firstPath, outcomes } = await withLab(labPath, 'write', async (lab) => ({
      lab,
      firstPath: lab.path,
      outcomes: await recordInto(lab, new Stations(undefined, openPort), ports, options),
    }))
    say(summary(outcomes, lab.path === firstPath ? undefined : lab.path))
  })
}

export function register(program: Command): void {
  const command = program
    .command('record')
    .description('Record a session from one or more serial ports')
    .argument('<LAB>', 'the lab file, created if missing')
    .option('--name <NAME>', 'the name of the session (default: the date and time)')
    .option('--seconds <N>', 'how long to record, in seconds (default: until Ctrl-C)', positiveNumber)
    .addHelpText('after', '\nExample:\n  oakling record study.oakling --port /dev/ttyUSB0 --baud 9600 --seconds 60')
  const chosenPorts = addPortOptions(command)
  command.action(async (labPath: string, { seconds, ...flags }: Omit<RecordOptions, 'interrupted'>) => {
    const name = sessionName.optional().safeParse(flags.name)
    if (!name.success) command.error(`error: ${name.error.issues[0].message}.`)
    const ports = await chosenPorts()
    await keepingAwake(() => record(labPath, ports, { name: name.data, seconds, interrupted: interruption() }))
  })
}
