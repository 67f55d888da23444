import { existsSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { behaviourFromJson, behaviourToJson } from '../../../core/behaviours/behaviour'
import { learnBehaviour } from '../../../core/behaviours/learning/learn'
import { startLike } from '../../../core/behaviours/room-test'
import { behaviourController, generatedLesson, robotFor } from '../../../core/behaviours/simulated'
import { behaviourText } from '../../../core/behaviours/wording'
import { OaklingError } from '../../../core/errors'
import { Random } from '../../../core/random'
import { TASKS } from '../../../core/simulator/demonstrators'
import { runRobot } from '../../../core/simulator/run'
import { LOGGED_ROBOT, loggedBehaviour, WALL_LOG } from '../../support/wall-following'
import * as other from './other-tasks'

const UNSEEN_SEEDS = [900, 901, 902]

function runsOf(task, behaviour, model) {
  return UNSEEN_SEEDS.map((seed) => {
    const robot = robotFor(task, seed, model)
    return runRobot(robot, behaviourController(behaviour, robot), task.limitS, task.isDone)
  })
}

describe('three sloppy demonstrations', () => {
  it.each([
    ['walls', true],
    ['wander', false],
    ['dock', true],
  ])('teach %s for other rooms, whatever the channels are called @slow', (name, hasOnlyKeys) => {
    const lesson = generatedLesson(TASKS[name], [11, 12, 13], hasOnlyKeys)
    const renamed = learnBehaviour({
      ...lesson,
      inputs: lesson.inputs.map(({ unit }, at) => ({ name: `#${at}#`, unit })),
    })
    const behaviour = behaviourFromJson(
      behaviourToJson(renamed).replace(/#(\d+)#/g, (_, at) => lesson.inputs[at].name),
      'file',
    )
    expect(behaviour.states.length).toBeLessThanOrEqual(8)
    expect(runsOf(TASKS[name], behaviour).map((run) => [TASKS[name].isDone(run), run.collisions])).toEqual(
      Array(3).fill([true, []]),
    )
  })

  it('teach backing off and then turning, which no reading tells', () => {
    function intent() {
      let bumpedS = -Infinity
      return (see, timeS) => {
        if (see('bumper') > 0.5 && timeS - bumpedS > 2.1) bumpedS = timeS
        return timeS - bumpedS < 0.8 ? [-15, 0] : timeS - bumpedS < 2.1 ? [0, 18] : [25, 0]
      }
    }
    const task = { ...TASKS.wander, intent }
    const behaviour = learnBehaviour(generatedLesson(task, [11, 12, 13], true))
    expect(behaviour.states.slice(0, 2)).toMatchObject([
      { name: 'Turn left', after: 1, when: [], lastsS: expect.closeTo(1.3, 0.5) },
      { name: 'Back off', when: [{ formula: { name: 'bumper' }, is: 'above' }], lastsS: expect.closeTo(0.8, 0.5) },
    ])
    expect(runsOf(task, behaviour).map(task.isDone)).toEqual([true, true, true])
  })

  it.each(['lineCar', 'heater', 'pointer', 'approach', 'head', 'pole', 'poleByKeys'])(
    'teach the %s, which has other sensors and actuators @slow',
    (name) => {
      for (const seed of [5, 20, 21])
        expect(other.succeeds(other[name], learnBehaviour(other.lessonOf(other[name], seed)), seed)).toBe(true)
    },
  )

  it('give a law that reads as the driver’s, without the speedometer that only follows it', () => {
    const lesson = other.lessonOf(
      {
        ...other.lineCar,
        driver:
          () =>
          ([a, , c]) => [60 - Math.abs(c - a) / 20, (c - a) / 700],
      },
      1,
    )
    const behaviour = learnBehaviour(lesson)
    expect(behaviour.inputs.map(({ name }) => name)).not.toContain('speedo')
    expect(behaviourText(learnBehaviour(other.lessonOf(other.approach, 1)))).toMatch(
      /^1\. Stop, if d ≤ (29|30|31)[\d.]*:\n +v = 0 cm\/s\n2\. State, otherwise:\n +v = 20 cm\/s\n/,
    )
  })
})

describe('a rule is no longer than its task', () => {
  const learned = (task) => learnBehaviour(other.lessonOf(task, 1))
  const namesIn = ({ inputs }) => inputs.map(({ name }) => name).sort()
  /** Readings that are given by the time, whatever is commanded. */
  const watching = (inputs, outputs, read, driver) => ({
    stepS: 0.1,
    inputs,
    outputs: outputs.map((name) => ({ name, unit: '' })),
    start(random) {
      let timeS = 0
      const phase = random.uniform(0, 6)
      return { read: () => read(timeS, phase, random), act: (_, stepS) => (timeS += stepS) }
    },
    driver: (random) => (readings) => driver(readings, random),
  })

  it('keeps a speed and a steering angle apart, though neither has a unit', () => {
    const car = watching(
      ['aside'],
      ['speed', 'steering'],
      (timeS, phase) => [Math.sin(timeS + phase)],
      ([aside], random) => [random.normal(0.6, 0.02), random.normal(20 * aside, 1)],
    )
    expect(learned(car).states).toMatchObject([
      { base: [expect.closeTo(0.6, 1), expect.closeTo(0, 0)], terms: [{ gains: [0, expect.closeTo(20, -0.5)] }] },
    ])
  })

  it('compares two sensors that each tell next to nothing', () => {
    const seeker = watching(
      ['hum', 'buzz', 'hiss', 'one', 'two'],
      ['turn'],
      (timeS, phase, random) => [
        ...[0, 1, 2].map(() => random.normal(Math.sin(2 * timeS + phase), 4)),
        ...[1, -1].map((side) => 500 + 400 * Math.sin(timeS / 7) + 10 * side * Math.sin(2 * timeS + phase)),
      ],
      ([, , , one, two], random) => [random.normal(one - two, 1)],
    )
    expect([namesIn(learned(seeker)), learned(seeker).states.length]).toEqual([['one', 'two'], 1])
  })

  it('does not stop at the charge that the battery had when each demonstration ended', () => {
    const rover = watching(
      ['aside', 'battery'],
      ['speed'],
      (timeS, phase) => [Math.sin(timeS + phase), 8 - timeS / 100],
      ([aside, battery]) => [battery > 7.46 ? 20 + 5 * aside : 0],
    )
    expect(namesIn(learned(rover))).toEqual(['aside'])
  })

  it.each([10, 20, 25])('does not stop at a rounded charge after three laps of %i s each', (lapS) => {
    const rover = watching(
      ['aside', 'battery', 'lap'],
      ['speed'],
      (timeS, phase) => [Math.sin(timeS + phase), Math.round(999 - (Math.min(timeS, lapS) + 0.4) / 0.6) / 10, timeS],
      ([aside, , timeS]) => [timeS < lapS ? 20 + 5 * aside : 0],
    )
    const lesson = other.lessonOf({ ...rover, durationS: lapS + 2 }, 1)
    lesson.inputs.pop()
    for (const { readings } of lesson.demonstrations) readings.pop()
    expect(namesIn(learnBehaviour(lesson))).toEqual(['aside'])
  })

  it('sets a switch only on or off', () => {
    const { states } = learned({ ...other.heater, stepS: 0.1 })
    expect(states.map(({ base, terms }) => [...base, ...terms]).sort()).toEqual([[0], [1]])
  })

  it('says that a head is turned, and not pointed', () => {
    expect(behaviourText(learned(other.head))).toMatch(/^1\. State, always:\n +pan changes each second by 1\.[456] × /)
  })
})

it('any rows give a behaviour that can be saved, or a clear refusal', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed)
    const column = (length) => {
      const [changeShare, draw] = [
        random.pick([0, 0.02, 0.3, 1]),
        random.pick([() => random.normal(), () => random.below(2), () => random.pick([NaN, Infinity, -1, 1e9, 3])]),
      ]
      let value = draw()
      return Float64Array.from({ length }, () => (random.uniform() < changeShare ? (value = draw()) : value))
    }
    const channels = (prefix) =>
      Array.from({ length: 1 + random.below(3) }, (_, at) => ({ name: prefix + at, unit: random.pick(['', 'cm']) }))
    const [inputs, outputs] = [channels('in'), channels('out')]
    const demonstrations = Array.from({ length: 1 + random.below(3) }, () => {
      const length = random.pick([2, 5, 40, 300])
      const stepS = random.pick([0.02, 0.1, 2])
      return {
        timesS: Float64Array.from({ length }, (_, row) => row * stepS),
        readings: inputs.map(() => column(length)),
        commands: outputs.map(() => column(length)),
      }
    })
    let behaviour
    try {
      behaviour = learnBehaviour({ name: 'Any', inputs, outputs, demonstrations })
    } catch (error) {
      expect(error, `seed ${seed}`).toBeInstanceOf(OaklingError)
      continue
    }
    expect(behaviourText(behaviourFromJson(behaviourToJson(behaviour), `seed ${seed}`))).toBe(behaviourText(behaviour))
  }
})

it('the rule of the real wall-following log, in metres, laps a room in centimetres (skipped without ../shared/data)', ({
  skip,
}) => {
  if (!existsSync(WALL_LOG) && !process.env.CI) skip()
  const behaviour = loggedBehaviour()
  expect(behaviour.states.find(({ name }) => name === 'Sharp-Right-Turn').when).toMatchObject([
    { formula: { name: 'sonar_front' }, is: 'at most', value: 90.05 },
  ])
  const robot = robotFor(TASKS.walls, 900, LOGGED_ROBOT)
  robot.world.place(
    startLike(
      { ...behaviour, starts: [behaviour.inputs.map(({ name }) => (name === 'sonar_left' ? 60 : 200))] },
      robot,
      new Random(1),
    ),
  )
  const run = runRobot(robot, behaviourController(behaviour, robot), 200, TASKS.walls.isDone)
  expect([run.laps >= 1, run.collisions]).toEqual([true, []])
})
