import type { Command } from 'commander'
import { listPorts } from '../../robot/sources/ports'

export function register(program: Command): void {
  program
    .command('ports')
    .description('List the serial ports')
    .action(async () => {
      const ports = await listPorts()
      for (const { path, description } of ports) process.stdout.write(`${[path, description].join('\t').trim()}\n`)
      if (ports.length === 0)
        process.stderr.write('No serial ports found. A port that is not listed can still be given by its path.\n')
    })
}
