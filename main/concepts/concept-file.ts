import { readFile, stat } from 'node:fs/promises'
import { type Concept, conceptFromJson } from '../../core/acorn/concept'
import { OaklingError } from '../../core/errors'
import { explainFileError } from '../files/file-errors'

const MAX_CONCEPT_MEGABYTES = 200

export async function readConceptFile(path: string): Promise<Concept> {
  try {
    if ((await stat(path)).size > MAX_CONCEPT_MEGABYTES * 1e6) {
      throw new OaklingError('bad-concept', `${path} is not a concept file: it is over ${MAX_CONCEPT_MEGABYTES} MB.`)
    }
    return conceptFromJson(new TextDecoder().decode(await readFile(path)), path)
  } catch (error) {
    throw explainFileError(error, 'read', path)
  }
}
