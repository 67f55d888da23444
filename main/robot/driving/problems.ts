import { OaklingError, type Problem } from '../../../core/errors'

const REFUSALS = {
  latched: ['STOP is on.', 'Press Release STOP when it is safe to drive again.'],
  'not-connected': ['No robot is connected.', 'Connect to a port or to the simulated robot.'],
  'cannot-drive': [
    'This board does not use Oakling’s protocol, so it can be recorded but not driven.',
    'To use its own commands, add them to its profile.',
  ],
  unanswered: [
    'The device on this port has not replied as its device description expects, so it cannot be driven.',
    'Check that the right device is chosen, that it has power, and that the baud rate is correct.',
  ],
  'no-wheels': ['The connected robot is an arm, which has no wheels to drive.', 'Replay a session of an arm on it.'],
  'no-arm': [
    'No arm is connected and answering.',
    'Connect the arm in the Record workspace, and make it the driven device.',
  ],
  deferred: [
    'The profile’s drive commands take effect when this recording ends.',
    'Stop the recording, and start a new one.',
  ],
  unchecked: [
    'The robot on this port has not had the stop test with these drive commands.',
    'Run the stop test in the Record workspace.',
  ],
  'runs-on': [
    'This robot keeps moving after commands stop, so Oakling sends it only commands with a duration.',
    'Add {ms} or {s} to its drive command, and repeat the stop test.',
  ],
  'wheels-taken': ['Something else is driving the robot.', 'Wait for it to end.'],
  'no-check-needed': ['A board that uses Oakling’s protocol needs no stop test.', ''],
  'check-unfinished': ['The stop test did not finish.', 'Run it again.'],
} as const

export function refusal(code: keyof typeof REFUSALS): OaklingError {
  const [message, remedy] = REFUSALS[code]
  return new OaklingError(code, message, remedy)
}

export const NO_ANSWER: Problem = {
  code: 'no-answer',
  message: 'The robot stopped acknowledging commands, so driving has ended.',
  remedy: 'Check its power and its cable.',
}

export const FELL_SILENT: Problem = {
  ...NO_ANSWER,
  message: 'The robot’s readings stopped coming, so driving has ended.',
}

export const NOT_RENEWED: Problem = {
  code: 'not-renewed',
  message: 'The robot was stopped, because the window or program driving it stopped responding.',
  remedy: 'Start the motion again.',
}

export function refuse({ code, message, remedy }: Problem): never {
  throw new OaklingError(code, message, remedy)
}
