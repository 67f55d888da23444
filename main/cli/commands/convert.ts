import { type Command, Option } from 'commander'
import { writeFile } from 'node:fs/promises'
import { BEHAVIOUR_FORMAT } from '../../../core/behaviours/behaviour'
import { BEHAVIOUR_WRITERS } from '../../../core/behaviours/export/formats'
import { CONCEPT_FORMATS, CONCEPT_WRITERS, type ConceptFormat } from '../../../core/concepts/export/formats'
import { ramSentence } from '../../../core/concepts/export/ram'
import { OaklingError } from '../../../core/errors'
import { OtherFormatError } from '../../../core/versioned-json'
import { exportBehaviour, readBehaviourFile } from '../../behaviours/behaviour-file'
import { readConceptFile } from '../../concepts/concept-file'
import { exportConcept } from '../../concepts/export-concept'
import { writeWhole } from '../../disk/write-whole'
import { memoryFileToCode } from '../../memory/convert-memory'
import { MEMORY_FORMAT } from '../../memory/memory-file'

interface Options {
  format: ConceptFormat
  out?: string
}

async function convertBehaviour(path: string, { format, out }: Options): Promise<void> {
  const behaviour = await readBehaviourFile(path)
  if (format === 'latex')
    throw new OaklingError('no-format', 'A behaviour cannot be converted to LaTeX.', 'Choose json, python or c.')
  if (out === undefined) process.stdout.write(BEHAVIOUR_WRITERS[format].write(behaviour))
  else await exportBehaviour(behaviour, format, out)
}

async function convertMemory(path: string, { format, out }: Options): Promise<void> {
  if (format !== 'python' && format !== 'c')
    throw new OaklingError('no-format', 'A memory can be converted only to code.', 'Choose python or c.')
  const code = await memoryFileToCode(path, format)
  if (out === undefined) process.stdout.write(code)
  else await writeWhole(out, (writePath) => writeFile(writePath, code))
}

async function convert(path: string, options: Options): Promise<void> {
  const { format, out } = options
  const concept = await readConceptFile(path).catch((error: unknown) => {
    if (error instanceof OtherFormatError && error.format === BEHAVIOUR_FORMAT) return convertBehaviour
    if (error instanceof OtherFormatError && error.format === MEMORY_FORMAT) return convertMemory
    throw error
  })
  if (typeof concept === 'function') return concept(path, options)
  if (out === undefined) process.stdout.write(CONCEPT_WRITERS[format].write(concept))
  else await exportConcept(concept, format, out)
  if (format === 'c') process.stderr.write(`${ramSentence(concept)}\n`)
}

export function register(program: Command): void {
  program
    .command('convert')
    .description('Convert a concept, behaviour or robot’s memory to Python or C, or a concept to LaTeX')
    .argument('<file>', 'a file written by oakling learn --out or oakling imitate --out, or a memory exported as JSON')
    .addOption(new Option('--format <format>', 'the output format').choices(CONCEPT_FORMATS).makeOptionMandatory())
    .option('--out <file>', 'the file to write (default: stdout)')
    .addHelpText('after', '\nExample:\n  oakling convert grooming.json --format c --out grooming.h')
    .action(convert)
}
