import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint()

test.each([
  ['core/acorn/a.ts', 'node:fs', false],
  ['core/acorn/a.ts', '../../db/lab', false],
  ['core/acorn/a.ts', '../errors', true],
  ['db/a.ts', '../main/workbench', false],
  ['db/a.ts', 'better-sqlite3', true],
  ['main/cli/a.ts', 'electron', false],
  ['main/cli/a.ts', '../shell/window', false],
  ['main/sessions/a.ts', 'better-sqlite3', false],
  ['main/shell/a.ts', 'electron', true],
  ['renderer/ui/a.ts', '../../main/workbench', false],
  ['preload/a.ts', '../db/lab', false],
])('%s importing %s is allowed: %s', async (filePath, module, allowed) => {
  const [{ messages }] = await eslint.lintText(`import '${module}'\n`, { filePath })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['no-restricted-imports'])
})
