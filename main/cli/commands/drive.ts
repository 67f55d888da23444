import { type Command, Option } from 'commander'
import { OaklingError } from '../../../core/errors'
import { RUNS_ON_WARNING } from '../../../core/robot/wording'
import { counted, printable } from '../../../core/wording'
import { readBehaviourFile } from '../../behaviours/behaviour-file'
import { behaviourRun, controllerRun, type RunRequest } from '../../behaviours/run-policies'
import { Runs } from '../../behaviours/runs'
import { dataDir } from '../../disk/data-dir'
import { type Lab, withLab } from '../../lab/lab'
import { refuse } from '../../robot/driving/problems'
import { createRobotParts, type RobotParts } from '../../robot/robot-parts'
import { confirm } from '../confirm'
import { interruption } from '../interrupt'
import { keepingAwake } from '../keep-awake'
import { positiveNumber } from '../options'
import { addPortOptions, type ChosenPort, withOpenPorts } from '../port-options'

const LONGEST_TIMER_MS = 2 ** 31 - 1

interface DriveOptions {
  behaviour?: string
  controller?: string
  seconds?: number
  yes?: true
}

const say = (text: string): unknown => process.stderr.write(`${printable(text)}\n`)

async function driveInto(
  lab: Lab,
  parts: RobotParts,
  ports: ChosenPort[],
  request: RunRequest,
  seconds?: number,
): Promise<void> {
  const { stations, pilot } = parts
  const runs = new Runs(parts)
  const end = (): void => void runs.end()
  let crash: unknown
  const interrupted = interruption()
  interrupted.addEventListener('abort', end)
  // Suspended or dead, this process could not stop a robot that runs on.
  if (process.platform !== 'win32') process.on('SIGTSTP', end).on('SIGQUIT', end)
  process.on('uncaughtException', (error) => ((crash = error), end()))
  let timer: NodeJS.Timeout | undefined
  try {
    for (const { path, baud, profile } of ports) await stations.add({ kind: 'serial', path, baud }, profile)
    if (interrupted.aborted) throw new OaklingError('stopped', 'The run was stopped before it began.')
    const { saved } = await runs.start(lab, request)
    if (seconds) timer = setTimeout(end, Math.min(1000 * seconds, LONGEST_TIMER_MS))
    say(`Recording ${ports.map(({ path }) => path).join(', ')} while ${request.name} drives. Press Ctrl-C to stop.`)
    const { sessionId, problem } = await saved
    const { name, rowCount } = await lab.read('sessions.get', sessionId)
    if (crash) throw crash
    if (problem) refuse({ ...problem, remedy: `${problem.remedy} The run is saved as "${name}".`.trim() })
    say(`Saved ${counted(rowCount, 'row')} as "${name}".`)
  } finally {
    clearTimeout(timer)
    await pilot.close()
    if (pilot.status().isStopUnanswered) say('The robot has not confirmed the stop command. Cut its power.')
    await stations.disconnect()
  }
}

export function register(program: Command): void {
  const command = program
    .command('drive')
    .description('Let a behaviour or your own program drive the robot, and record it')
    .argument('<LAB>', 'the lab file, created if missing')
    .addOption(
      new Option('--behaviour <FILE>', 'a behaviour file, as written by oakling imitate --out').conflicts('controller'),
    )
    .option(
      '--controller <CMD>',
      'the command that starts your own program, which answers each JSON line of readings with a JSON line of outputs',
    )
    .option('--seconds <N>', 'how long to drive, in seconds (default: until Ctrl-C)', positiveNumber)
    .option('--yes', 'do not ask for confirmation before the robot moves')
    .addHelpText('after', '\nExample:\n  oakling drive study.oakling --port COM3 --behaviour walls.json --seconds 30')
  const chosenPorts = addPortOptions(command)
  command.action(async (labPath: string, { behaviour, controller = '', seconds, yes }: DriveOptions) => {
    if (behaviour === undefined && !controller.trim()) command.error('error: give --behaviour or --controller.')
    const ports = await chosenPorts()
    const request =
      behaviour === undefined
        ? controllerRun(controller, (text) => process.stderr.write(text))
        : behaviourRun(await readBehaviourFile(behaviour))
    const paths = ports.map(({ path }) => path).join(', ')
    if (ports.some(({ profile }) => profile?.device?.drive)) say(RUNS_ON_WARNING)
    if (!yes) await confirm(printable(`Let ${request.name} drive the robot on ${paths}? It will move.`), paths, 'drive')
    await keepingAwake(() =>
      withOpenPorts(ports, (openPort) =>
        withLab(labPath, 'write', (lab) =>
          driveInto(lab, createRobotParts(dataDir(), openPort), ports, request, seconds),
        ),
      ),
    )
  })
}
