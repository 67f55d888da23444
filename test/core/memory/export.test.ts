import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { Agent } from '../../../core/memory/acting/agent'
import { cNamesOfProgram, programToC } from '../../../core/memory/export/c'
import { programOf } from '../../../core/memory/export/program'
import { programToPython } from '../../../core/memory/export/python'
import { Trial } from '../../../core/memory/study/trial'
import { Random } from '../../../core/random'
import { SimulatedRobot } from '../../../core/simulator/robot'
import { PAPER_ROBOT } from '../../../core/simulator/robot-model'
import { robotSetup } from '../../../core/worlds/robot/setup'
import { possibleFacts } from '../../../core/worlds/robot/vocabulary'
import { worldOn } from '../../../main/worlds/robot/simulated-world'
import { WALL_FOLLOWER } from '../../support/behaviours'
import { lacks } from '../../support/exported-code'
import { scratchFolder } from '../../support/lab'
import { LoggedMemory } from '../../support/logged-memory'

const [NEAR, WIDE] = ['sonar_front < 150 and sonar_back != 0', 'sonar_left > 1.2 * sonar_right or sonar_back <= 120']
const [FOLLOW, SPIN, JOG] = [WALL_FOLLOWER.name, 'Spin */ "\\ ü', 'Jog']
const outputs = WALL_FOLLOWER.outputs.map((output) => ({ ...output, unit: 'mm/s', low: -200, high: 200 }))
const spin = {
  ...WALL_FOLLOWER,
  name: SPIN,
  outputs,
  states: [{ name: 'Spin', when: [], base: [-90, 110], terms: [] }],
}
const setup = robotSetup.parse({
  conditions: [NEAR, WIDE],
  behaviours: [WALL_FOLLOWER, spin].map((behaviour) => ({ id: randomUUID(), behaviour })),
  commands: [{ name: JOG, leftCmPerS: 12, rightCmPerS: -12, durationS: 0.6 }],
  needs: [
    { name: 'near', rise: { kind: 'time', fullAfterS: 20 }, metBy: { kind: 'condition', name: NEAR } },
    {
      name: 'wide',
      rise: { kind: 'channel', channel: 'sonar_right', noneAt: 0, fullAt: 400 },
      metBy: { kind: 'condition', name: WIDE },
    },
  ],
  maxRepeats: 1,
  nearLimitCm: 0,
})

/** Instructions wherever a fact holds, and where none does a link to each goal, so that the needs decide. */
function written() {
  const logged = new LoggedMemory()
  const meets = (facts) => (facts.length === 1 ? [facts[0] === NEAR ? 'near' : 'wide'] : [])
  const states = possibleFacts(setup).map((facts) => [
    facts,
    ...logged.edit({ kind: 'add-state', facts, meets: meets(facts) }),
  ])
  const [[, from], ...others] = states
  for (const [facts, state] of others) {
    logged.edit({ kind: 'instruct', state, action: facts.includes(NEAR) ? JOG : SPIN })
    if (facts.length === 1)
      logged.edit({ kind: 'add-link', link: { from, action: facts[0] === NEAR ? FOLLOW : SPIN, to: state } })
  }
  return logged.memory
}

/** Each row that the frozen agent's robot read, with the action and the speeds that followed it. */
async function drive(memory, seed) {
  const model = { ...PAPER_ROBOT, sonar: { noise: 0.03, rangeCm: 1000, dropout: 0.02 } }
  const robot = new SimulatedRobot(model, { widthCm: 400, depthCm: 380 }, new Random(seed))
  const [read, advance, rows] = [robot.readings.bind(robot), robot.advance.bind(robot), []]
  let last, action
  robot.readings = () => (last = read())
  const { world, body } = worldOn(robot, setup, [])
  robot.advance = (dtS) => {
    const readings = Object.fromEntries(robot.channels.map(({ name }, at) => [name, last[at]]))
    rows.push({ readings: { time: body.timeS, ...readings }, action, speeds: Object.values(robot.command) })
    advance(dtS)
  }
  const noting = { reset: (reset) => world.reset(reset), act: (chosen) => world.act((action = chosen)) }
  const agent = new Agent(memory)
  for (let number = 0; body.timeS < 60; number++) {
    const trial = await Trial.begin({ world: noting, agent, seed, trial: number, test: true })
    while (!trial.done && body.timeS < 60) await trial.step()
  }
  return rows
}

const memory = written()
const program = programOf('Bot */', memory, setup)
const rows = await drive(memory, 1)
const run = (command, args, cwd, input = '') =>
  execFileSync(command, args, { cwd, input, encoding: 'utf8' }).trim().split(/\r?\n/)
const rounded = (values) => values.map((value) => Math.round(1e6 * value) / 1e6 + 0)

it('is tried with every action, and with needs that differ', () => {
  expect(new Set(rows.map(({ action }) => action))).toEqual(new Set([FOLLOW, SPIN, JOG]))
  expect(program.rules[0]).toEqual({ bits: 0, actions: [0, 1] })
})

it.for([
  ['gcc', '-std=c99'],
  ['g++', '-std=c++11'],
])('C performs as the agent does under %s', ([compiler, standard], { skip }) => {
  if (lacks(compiler)) skip(lacks(compiler))
  const [folder, { lower }] = [scratchFolder(), cNamesOfProgram(program)]
  writeFileSync(join(folder, 'memory.h'), programToC(program))
  writeFileSync(
    join(folder, 'main.c'),
    `#include "memory.h"\n#include <stdio.h>
    int main(void) {
      double time_s, in[${lower}_input_count], out[2];
      OAKLING_BEHAVIOUR(run) run, by_ms;
      ${lower}_reset(&by_ms);
      ${lower}_reset(&run);
      while (scanf("%lf", &time_s) == 1) {
        for (int at = 0; at < ${lower}_input_count; at++) if (scanf("%lf", in + at) != 1) return 1;
        const int action = ${lower}_step(&run, time_s, in, out);
        double same[2];
        const uint32_t wrapping_ms = (uint32_t)llround(1000 * time_s) - 5000;
        if (${lower}_step_ms(&by_ms, wrapping_ms, in, same) != action || fabs(same[0] - out[0]) > 1e-6) return 2;
        printf("%d %.17g %.17g\\n", action, out[0], out[1]);
      }
      return 0;
    }\n`,
  )
  run(compiler, [standard, '-Wall', '-Wextra', '-pedantic', '-Werror', 'main.c', '-o', 'main', '-lm'], folder)
  const input = rows.flatMap(({ readings }) => [readings.time, ...program.inputs.map(({ name }) => readings[name])])
  expect(
    run(join(folder, 'main'), [], folder, input.join(' ')).map((line) => rounded(line.split(' ').map(Number))),
  ).toEqual(rows.map(({ action, speeds }) => [program.actionNames.indexOf(action), ...rounded(speeds)]))
})

it('Python, run as a controller, performs as the agent does', ({ skip }) => {
  if (lacks('python3')) skip(lacks('python3'))
  const folder = scratchFolder()
  writeFileSync(join(folder, 'mine.py'), programToPython(program))
  const lines = run('python3', ['mine.py'], folder, rows.map(({ readings }) => JSON.stringify(readings)).join('\n'))
  expect(lines.map((line) => rounded(Object.values(JSON.parse(line))))).toEqual(
    rows.map(({ speeds }) => rounded(speeds)),
  )
})

it('refuses a memory that could only guess', () => {
  expect(() => programOf('Bot', new LoggedMemory().memory, setup)).toThrow('does not know what to do')
})
