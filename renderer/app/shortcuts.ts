const COMMAND = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'

/** Each entry is its keys, separated by spaces, and what they do. */
export const SHORTCUTS: Record<string, [keys: string, action: string][]> = {
  Everywhere: [
    [`Esc ${COMMAND}+.`, 'Stop the robot'],
    [`${COMMAND}+1–5`, 'Go to a workspace'],
    [`${COMMAND}+Z`, 'Undo'],
    [`${COMMAND}+Shift+Z`, 'Redo'],
    [`${COMMAND}+N ${COMMAND}+O`, 'New lab, open lab'],
    [`${COMMAND}+Shift+S`, 'Save a copy'],
    [`${COMMAND}+I`, 'Import'],
    ['?', 'Show these shortcuts'],
  ],
  Record: [
    ['↑ ↓ ← →', 'Hold to drive the robot'],
    ['+ -', 'Zoom in, out'],
  ],
  Memory: [
    ['.', 'Let the agent take a step'],
    ['1–9', 'Mark a robot’s need as satisfied'],
    ['Delete', 'Delete the selection'],
  ],
  Words: [['↑ ↓ ← → + -', 'Move, resize an object']],
  Labelling: [
    ['1–9', 'Label (hold, or tap for a point)'],
    ['Shift+1–9', 'Label a negative example'],
    ['J K', 'Next, previous label'],
    ['[ ]', 'Move the label by one sample'],
    ['{ }', 'Move its end by one sample'],
    ['S', 'Split at the cursor'],
    ['M', 'Merge with the next label'],
    ['Delete', 'Delete the label'],
    ['T', 'Show the table of all labels'],
  ],
  'Proposed labels': [
    ['A', 'Accept'],
    ['N', 'Accept as a negative example'],
    ['R', 'Reject'],
  ],
  'Disagreements between coders': [
    ['1–9', 'Accept that coder’s label'],
    ['N', 'Decide that there was no event'],
  ],
  Sessions: [
    ['Space', 'Play or pause'],
    [', .', 'Step by one sample'],
    ['< >', 'Step by one video frame'],
    ['Home End', 'Go to the start, the end'],
    ['Shift+L', 'Loop the selection or label'],
    ['+ -', 'Zoom in, out'],
    ['0', 'Show the whole session'],
    ['← →', 'Scroll left, right'],
  ],
}
