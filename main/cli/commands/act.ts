import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Command } from 'commander'
import { answerer } from '../../../core/behaviours/protocol'
import { readBehaviourFile } from '../../behaviours/behaviour-file'

async function act(path: string): Promise<void> {
  const answer = answerer(await readBehaviourFile(path))
  let lineNumber = 0
  try {
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      lineNumber++
      if (line.trim() !== '' && !process.stdout.write(`${answer(line.trim(), lineNumber)}\n`))
        await once(process.stdout, 'drain')
    }
  } finally {
    process.stdin.destroy()
  }
}

export function register(program: Command): void {
  program
    .command('act')
    .description('Read sensor values as JSON lines on stdin, and print a behaviour’s outputs. No robot moves')
    .argument('<behaviour-file>', 'a file written by oakling imitate --out')
    .action(act)
}
