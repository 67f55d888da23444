import { stringify } from 'csv-stringify'
import { Readable } from 'node:stream'
import { OaklingError } from '../../../core/errors'
import { arffLines, instanceRows, type InstanceFormat } from '../../../core/files/instances'
import { getConcept, getConceptLabels, listConcepts } from '../../../db/concepts'
import type { JobOptions } from '../../jobs/job'
import type { Lab } from '../../lab/lab'
import { runExport, type Exporter, type ExportReport } from '../exporter'

interface InstanceRequest {
  name: string
  format: InstanceFormat
  /** A version of the name's concept, for the instances that it learned from. Otherwise they are the present ones. */
  conceptId?: string
}

export const instanceExporter: Exporter<InstanceRequest, ExportReport & { count: number }> = {
  name: 'instances',
  async write({ db }, { name, format, conceptId: id }, output) {
    const { fullDataset, labDataset } = await import('../../concepts/lab-dataset')
    const stored = id ? getConcept(db, { id }) : listConcepts(db).find(({ concept }) => concept.name === name)
    if (id && stored?.origin === 'imported') {
      throw new OaklingError(
        'too-few-examples',
        `"${name}" came from a concept file, which does not include its training examples.`,
      )
    }
    const dataset = stored
      ? fullDataset(db, stored, id ? getConceptLabels(db, { id }) : undefined)
      : labDataset(db, name).dataset
    await output.write(format === 'arff' ? arffLines(dataset) : Readable.from(instanceRows(dataset)).pipe(stringify()))
    return { notes: [], count: dataset.classOf.length }
  },
}

/** Answers with the number of instances. */
export async function exportInstances(
  lab: Lab,
  request: InstanceRequest,
  path: string,
  options?: JobOptions,
): Promise<number> {
  return (await runExport(lab, instanceExporter, request, path, options)).count
}
