import { type Command, InvalidArgumentError } from 'commander'
import { existsSync } from 'node:fs'
import { behaviourText } from '../../../core/behaviours/wording'
import { OaklingError } from '../../../core/errors'
import { name as checkedName } from '../../../core/fields'
import { exportBehaviour } from '../../behaviours/behaviour-file'
import { learnAndStore } from '../../behaviours/learn-behaviour'
import { isSqliteFile } from '../../concepts/sqlite-file'
import { withLab } from '../../lab/lab'
import { withProgress } from '../with-progress'

interface Options {
  outputs: string[]
  inputs?: string[]
  label?: string
  name: string
  out?: string
}

function channelNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim())
  if (names.includes('')) throw new InvalidArgumentError('Write names with commas between them, as in left,right.')
  return names
}

function plainName(text: string): string {
  const parsed = checkedName.safeParse(text)
  if (!parsed.success) throw new InvalidArgumentError(`${parsed.error.issues[0].message}.`)
  return parsed.data
}

async function imitate(labPath: string, sessions: string[], { out, ...plan }: Options): Promise<void> {
  if (out !== undefined && (await isSqliteFile(out))) {
    throw new OaklingError(
      'file-write',
      `The behaviour would overwrite the data in ${out}.`,
      'Give --out another file.',
    )
  }
  if (!existsSync(labPath)) throw new OaklingError('no-lab', `There is no lab at ${labPath}.`, 'Check the path.')
  const behaviour = await withLab(labPath, 'write-if-possible', async (lab) => {
    const found = await Promise.all(sessions.map((nameOrId) => lab.read('sessions.find', nameOrId)))
    const sessionIds = found.length > 0 ? [...new Set(found.map(({ id }) => id))] : undefined
    const learned = await withProgress('Learning', (job) => learnAndStore(lab, { ...plan, sessionIds }, job))
    if (lab.refusal) process.stderr.write(`The behaviour was not stored: ${lab.refusal.message}\n`)
    return learned.behaviour
  })
  process.stdout.write(`${behaviourText(behaviour)}\n`)
  if (out !== undefined) await exportBehaviour(behaviour, 'json', out)
}

export function register(program: Command): void {
  program
    .command('imitate')
    .description('Learn a behaviour from sessions in which you drove the robot, store it and print it')
    .argument('<lab>', 'the lab file')
    .argument('[session...]', 'names or ids (default: every session that has the outputs)')
    .requiredOption('--outputs <a,b>', 'the motor channels that the behaviour sets, separated by commas', channelNames)
    .option('--inputs <a,b>', 'the channels that the behaviour may read (default: every sensor)', channelNames)
    .option('--label <name>', 'learn only from the intervals with this label (default: whole sessions)', plainName)
    .option('--name <name>', 'the name of the behaviour', plainName, 'Behaviour')
    .option('--out <file>', 'also write the behaviour to a file, for oakling act and oakling drive')
    .addHelpText(
      'after',
      '\nExample:\n  oakling imitate study.oakling --outputs motor_left,motor_right --out wall.json',
    )
    .action(imitate)
}
