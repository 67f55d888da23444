import { execFileSync } from 'node:child_process'
import { medianMs, report } from './report'

const bareStartMs = await medianMs(() => execFileSync(process.execPath, ['-e', '']))

report({
  name: 'oakling --version, once built',
  unit: 'ms',
  measured: await medianMs(() => execFileSync('node', ['bin/oakling.js', '--version'])),
  baseline: { name: "Electron's Node doing nothing", value: bareStartMs },
  target: { atMost: 10 },
})
