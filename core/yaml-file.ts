import { type Document, isMap, isNode, isScalar, parseDocument, visit } from 'yaml'
import type { z } from 'zod'
import { OaklingError } from './errors'
import { describeFault } from './schema-messages'

/** Far more than any file needs. YAML's parser would overflow its stack on many times this. */
const MAX_BRACKET_DEPTH = 50

/** Where the value at a path starts, or else the nearest one that holds it. A value under a key stands at its key. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const holder = depth > 1 ? document.getIn(path.slice(0, depth - 1), true) : document.contents
    const pair = isMap(holder) && holder.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])
    const node = pair ? pair.key : document.getIn(path.slice(0, depth), true)
    if (isNode(node) && node.range) return node.range[0]
  }
  return 0
}

function deepestBracket(text: string): number {
  let depth = 0
  for (const { 0: bracket, index } of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ('[{'.includes(bracket) ? 1 : -1))
    if (depth > MAX_BRACKET_DEPTH) return index
  }
  return -1
}

export interface YamlFormat<Value> {
  /** As in "description", for messages. */
  noun: string
  errorCode: string
  remedy: string
  /** It is given every value as text. */
  schema: z.ZodType<Value>
  faultOf(value: Value): { path: PropertyKey[]; message: string } | undefined
}

/** Reads and checks a file that a person wrote. A refusal names `source` and the line. */
export function readYaml<Value>(text: string, source: string, format: YamlFormat<Value>): Value {
  const refusal = (offset: number, cause: string): OaklingError => {
    const line = text.slice(0, offset).split('\n').length
    return new OaklingError(format.errorCode, `${source}, line ${line}: ${cause.replace(/\.?$/, '.')}`, format.remedy)
  }
  if (deepestBracket(text) >= 0) throw refusal(deepestBracket(text), 'The brackets are nested too deeply')
  const document = parseDocument(text, { prettyErrors: false, schema: 'failsafe' })
  const [error] = document.errors
  if (error) throw refusal(error.pos[0], `${error.message}. A ${format.noun} is YAML`)
  visit(document, {
    Alias(_, { range }) {
      throw refusal(range?.[0] ?? 0, 'YAML aliases are not supported. Write the value out')
    },
  })
  const parsed = format.schema.safeParse(document.toJS())
  if (!parsed.success) {
    const [issue] = parsed.error.issues
    const path = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])]
    throw refusal(offsetOf(document, path), describeFault(parsed.error, `The ${format.noun}`))
  }
  const fault = format.faultOf(parsed.data)
  if (fault) throw refusal(offsetOf(document, fault.path), fault.message)
  return parsed.data
}
