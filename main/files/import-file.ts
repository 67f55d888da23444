import type { ImportOutcome, ImportPreview, ImportRequest } from '../../core/files/import-request'
import type { JobOptions } from '../jobs/job'
import type { Lab } from '../lab/lab'
import { runJob } from '../lab/run-job'
import { readEnds } from './file-ends'
import { importerFor, IMPORTERS } from './formats'
import type { Importer } from './importer'

/** The importer that the request names, or else the one that knows the file by its contents. Its name plays no part. */
export async function findImporter(path: string, { kind }: ImportRequest): Promise<Importer> {
  const file = await readEnds(path)
  if (kind) return importerFor(kind)
  const binary = IMPORTERS.find(({ signature }) => signature?.test(file.text))
  if (binary) return binary
  for (const importer of IMPORTERS.toReversed()) if (await importer.recognizes?.(file)) return importer
  return importerFor('table')
}

/** Says what an import would do, and changes nothing. */
export async function previewFile(
  lab: Lab,
  path: string,
  request: ImportRequest,
  options?: JobOptions,
): Promise<ImportPreview & { kind: string }> {
  const { kind } = await findImporter(path, request)
  return { ...(await runJob(lab, 'previewFile', { kind, path, request }, options)), kind }
}

/** Changes the lab wholly or not at all. */
export async function importFile(
  lab: Lab,
  path: string,
  request: ImportRequest,
  options?: JobOptions,
): Promise<ImportOutcome> {
  const importer = await findImporter(path, request)
  const order = { kind: importer.kind, path, request }
  return lab.allOrNothing(() =>
    importer.commit(lab, (target) => runJob(lab, 'importFile', { ...order, target }, options), order, options),
  )
}
