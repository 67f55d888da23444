import { basename } from 'node:path'
import { type Concept, CONCEPT_FORMAT, usedRecipe } from '../../../core/concepts/concept'
import { channelMismatch, sourcesOf } from '../../../core/concepts/instances/inputs'
import { OaklingError } from '../../../core/errors'
import { MAX_NAME_LENGTH, name as nameSchema } from '../../../core/fields'
import { listed } from '../../../core/wording'
import { versionIds } from '../../../db/concepts'
import type { Database } from '../../../db/connection'
import { listSessions } from '../../../db/sessions'
import { readConceptFile } from '../../concepts/concept-file'
import { JSON_START } from '../file-ends'
import { asNotes, type FileToImport, type Importer } from '../importer'

const DECLARATION = new RegExp(`"format"\\s*:\\s*"${CONCEPT_FORMAT}"`)

async function read(db: Database, { path, request }: FileToImport): Promise<{ concept: Concept; notes: string[] }> {
  const concept = await readConceptFile(path)
  const { data: name } = nameSchema.safeParse(request.name ?? concept.name)
  if (name === undefined) {
    const remedy = `Give it one of 1 to ${MAX_NAME_LENGTH} characters, in the file or with --name.`
    throw new OaklingError('bad-concept', `The concept in ${basename(path)} has no usable name.`, remedy)
  }
  const recipe = usedRecipe(concept)
  const notes: string[] = []
  if (versionIds(db, name).length > 0) notes.push(`It replaces this lab's "${name}", which stays under Versions.`)
  if (listSessions(db).every(({ channels }) => channelMismatch(recipe, channels, '', 'convertible'))) {
    const needed = [...new Set(sourcesOf(recipe).map(({ channel, unit }) => (unit ? `${channel} (${unit})` : channel)))]
    notes.push(`No session in this lab has all the channels that the concept needs: ${listed(needed)}.`)
  }
  return { concept: { ...concept, name }, notes }
}

/** Adds a concept file as the newest version of its name. */
export const conceptImporter: Importer<null, Awaited<ReturnType<typeof read>>> = {
  kind: 'concept',
  title: 'A concept',
  options: ['name'],
  recognizes: ({ text, tail }) => Promise.resolve(JSON_START.test(text) && DECLARATION.test(text + tail)),
  async preview({ db }, file) {
    const { concept, notes } = await read(db, file)
    const classes = listed(concept.classes.map(({ name }) => name))
    return { summary: `A concept with the classes ${classes}.`, name: concept.name, notes: asNotes(notes) }
  },
  stage: ({ db }, file) => read(db, file),
  async commit(lab, stage) {
    const { concept, notes } = await stage(null)
    await lab.write('concepts.import', concept)
    return { summary: `Added the concept "${concept.name}".`, notes: asNotes(notes), conceptName: concept.name }
  },
}
