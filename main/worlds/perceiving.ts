import { randomUUID } from 'node:crypto'
import type { Lexicon } from '../../core/words/lexicon'
import { PerceivingWorld } from '../../core/worlds/perceiving-world'
import type { World } from '../../core/worlds/world'
import type { JobContext } from '../jobs/job'
import { loadLexicon } from '../words/load-lexicon'

/** A world as a lab's words read it. What the world says becomes a teaching of that lab. */
export function perceiving(world: World, lab: Pick<JobContext, 'db' | 'write'>): World {
  return new PerceivingWorld(
    world,
    () => loadLexicon(lab.db),
    (lessons) =>
      lab.write('lessons.add', {
        id: randomUUID(),
        title: 'Learn the words heard in a world',
        lessonCount: lessons.length,
        lessons: JSON.stringify(lessons),
        correction: null,
      }),
  )
}

/** As `perceiving`, but what the world says is learned for this one wrapper, and the lab's words stay as they are. */
export function perceivingApart(world: World, lab: Pick<JobContext, 'db'>): World {
  let own: Lexicon | undefined
  const lexicon = (): Lexicon => (own ??= loadLexicon(lab.db).copy())
  return new PerceivingWorld(world, lexicon, (lessons) => lessons.forEach((lesson) => lexicon().learn(lesson)))
}
