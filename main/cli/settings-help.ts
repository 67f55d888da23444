import type { Command } from 'commander'

/** The names that `--set` takes, laid out as the command's options are. */
export function settingsHelp(command: Command, items: [term: string, help: string][]): string {
  const formatter = command.createHelp()
  const width = Math.max(...items.map(([term]) => term.length))
  const lines = items.map(([term, help]) => formatter.formatItem(term, width, help, formatter))
  return ['Settings, with their defaults:', ...lines].join('\n')
}
