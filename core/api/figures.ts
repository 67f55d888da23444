import { z } from 'zod'
import { returning } from './contract'

const MAX_FIGURE_BYTES = 256 * 1024 * 1024

const content = z
  .union([z.string(), z.instanceof(Uint8Array)])
  .refine(({ length }) => length <= MAX_FIGURE_BYTES, 'The figure is too large')

export const figureCalls = {
  /** Asks where to, and answers with the file's name. Null where the person cancels. */
  'figures.save': returning<string | null>()(
    z.object({ name: z.string().max(1000), format: z.enum(['svg', 'png', 'csv']), content }),
  ),
}
