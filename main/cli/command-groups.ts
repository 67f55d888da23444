/** Every command, in the order and under the headings of `oakling --help`. Each is a file in `commands`. */
export const COMMAND_GROUPS: Record<string, string[]> = {
  'Get started:': ['demo', 'example'],
  'Record a robot or a sensor:': ['ports', 'record', 'decode', 'replay', 'simulate'],
  'Manage a lab and its files:': ['sessions', 'import', 'export', 'attach', 'videos', 'copy', 'rescue'],
  'Analyse labels:': ['stats', 'coders', 'agreement'],
  'Learn a concept from labels, and use it:': ['learn', 'predict', 'detect', 'instances', 'convert'],
  'Learn a behaviour from driving, and run it:': ['imitate', 'drive', 'act'],
  'Train a memory by trial and error:': ['train', 'experiences'],
  'Teach words:': ['teach', 'words', 'describe'],
}
