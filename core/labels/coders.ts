import { z } from 'zod'
import { name } from '../fields'
import type { Label } from './label'

/** The author of the labels that settle the coders' disagreements. */
export const CONSENSUS = 'consensus'

/** Between the makers of a label that was merged from several. */
export const AUTHOR_JOINT = '; '

const MACHINE = /^(?:the condition |the concept |generated(?: by |$))/
const FILE = /\.(?:csv|tsv|tab|txt|dat|log|jsonl?|mcap|gz)$/i

/** Whose work a label is. Null where a condition, a pattern search or a concept made it. */
export function coderOf({ author }: Pick<Label, 'author'>): string | null {
  return author.split(AUTHOR_JOINT).find((maker) => !MACHINE.test(maker)) ?? null
}

/** Imported labels that name no author have their file's name. */
export function isFileName(coder: string): boolean {
  return FILE.test(coder)
}

export const coderName = name.refine(
  (text) => text.toLowerCase() !== CONSENSUS && !MACHINE.test(text) && !text.includes(';'),
  'A coder\'s name cannot have a semicolon, be "consensus", or look like the name of a condition or a concept',
)

/** What a label is coded under: its class set, or else its name. */
export function subjectOf({ name, classSet }: Pick<Label, 'name' | 'classSet'>): string {
  return classSet ?? name
}

/** What a lab knows about its coders' work, beside their labels. */
export interface Codings {
  /** By session, the coders who said that they have been through it. */
  coded: Map<string, Set<string>>
  /** The labels whose place the consensus has taken. */
  settledIds: Set<string>
  /** The sessions of those labels. In any other, a consensus came from a file, and does not say what it settles. */
  settledSessionIds: Set<string>
  /** The coder whom learning prefers. */
  chosen: string | null
}

export interface CoderList extends Pick<Codings, 'chosen' | 'coded'> {
  names: string[]
}

/** The person at work. A blind one sees and changes only their own labels, and sees no concept. */
export const atWork = z.object({ name: coderName, isBlind: z.boolean() })
export type AtWork = z.infer<typeof atWork>

/** The code of what is refused to a blind coder. */
export const BLIND = 'blind'

/** So that "ann" and "Ann" do not become two coders. */
export function spelledAsKnown(typed: string, known: string[]): string {
  return known.includes(typed) ? typed : (known.find((each) => each.toLowerCase() === typed.toLowerCase()) ?? typed)
}
