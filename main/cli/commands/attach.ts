import { InvalidArgumentError, type Command } from 'commander'
import { marksSchema, type Mark } from '../../../core/video/alignment'
import { PLAYED_EVERYWHERE } from '../../../core/video/codecs'
import { CONVERT_REMEDY } from '../../../core/video/video'
import { printable } from '../../../core/wording'
import { withLab } from '../../lab/lab'
import { attachVideo } from '../../video/videos'
import { withProgress } from '../with-progress'

function addMark(text: string, marks: Mark[] = []): Mark[] {
  const [, videoS, sessionS] = /^\s*(\d*\.?\d+)\s*=\s*(-?\d*\.?\d+)\s*$/.exec(text) ?? []
  const parsed = marksSchema.safeParse([...marks, { videoS: Number(videoS), sessionS: Number(sessionS) }])
  if (parsed.success) return parsed.data
  throw new InvalidArgumentError('Give at most two marks, each as seconds in the video and in the session: 12.4=3.1.')
}

export function register(program: Command): void {
  program
    .command('attach')
    .description('Attach a video to a session, and copy it beside the lab')
    .argument('<LAB>', 'the lab file')
    .argument('<SESSION>', "the session's name or id")
    .argument('<FILE>', 'an MP4, MOV, WebM or MKV file')
    .option(
      '--mark <VIDEO=SESSION>',
      'align the video: the same moment in seconds in the video and in the session, such as 12.4=3.1; give a second mark to correct clock drift',
      addMark,
    )
    .action((labPath: string, nameOrId: string, path: string, { mark: marks }: { mark?: Mark[] }) =>
      withLab(labPath, 'write', async (lab) => {
        const session = await lab.read('sessions.find', nameOrId)
        const attachment = { sessionId: session.id, path, marks }
        const { name, codec } = await withProgress('Copying', (job) => attachVideo(lab, attachment, job))
        process.stderr.write(`${printable(`Attached ${name} to "${session.name}".`)}\n`)
        if (!PLAYED_EVERYWHERE.includes(codec))
          process.stderr.write(`Its codec is ${codec}, which only some computers play. ${CONVERT_REMEDY}\n`)
      }),
    )
}
