import type { Problem } from '../../errors'
import type { RowBatch } from '../../signals/batch'
import type { Channel } from '../../signals/channel'
import { type Codec, type Decoding, JUST_OPENED, CUT_WINDOW_S, type DecoderCounts } from '../codec'
import { EventLog } from '../event-log'
import { ChannelTable } from '../rows/channel-table'
import { type ClockChannel, RowTimer } from '../rows/row-timer'
import { type HeldCommand, SentCommands } from '../rows/sent-commands'
import { type EchoState, Echoes } from './echoes'
import type { LineContext } from './forms/line-reader'
import { parseTemplates } from './forms/line-template'
import { pythonBytes, readableText, STRAY } from './forms/line-text'
import type { NameOwner } from './headings'
import { CR, LF, LineSplitter, MAX_LINE_BYTES } from './line-splitter'
import { COUNTER_MODULUS, encodeCommand } from './protocol'
import { type Board, ProtocolReader } from './protocol-reader'
import { RowBuilder } from './row-builder'
import { readSentMotions } from './sent-commands'
import { checkSentence } from './sentence-checksums'
import { TextReader } from './text-reader'

/** The rows of one read are spread back to the read before, but no further than this. */
const MAX_SPREAD_S = 0.1

/** So many bytes that are no text, and no row, mean a wrong baud rate rather than boot noise. */
const WRONG_BAUD_BYTES = 256

const WRONG_BAUD: Problem = {
  code: 'wrong-baud',
  message: 'The board sends bytes that are not text, so the baud rate is probably wrong.',
  remedy:
    'Connect at the rate in the sketch’s Serial.begin, or press Detect in the window. Binary frames need a preset or a device description.',
}

const utf8 = new TextDecoder()

const HELLO_INTERVAL_S = 0.5
/** Its number is far from those of the first drive commands, so that its `ack` is taken for none of theirs. */
const HELLO = new TextEncoder().encode(encodeCommand({ kind: 'hello', number: COUNTER_MODULUS - 1 }))

/** What earlier lines have settled. The names are those of stored sessions. */
export interface LineDecoding extends Decoding {
  lines?: LineContext
  owners?: NameOwner[]
  echoes?: EchoState
  board?: Board
  detectedClock?: ClockChannel
  command?: HeldCommand
}

/** Lines of text that a board prints unasked, in the common forms, by templates, or in Oakling's protocol. */
export class LineCodec implements Codec {
  private readonly protocol: ProtocolReader
  private readonly log = new EventLog()
  private readonly rows: RowBuilder
  private readonly text: TextReader
  private readonly splitter: LineSplitter
  /** For the bytes inside lines of the form `b'…'`. */
  private readonly innerSplitter: LineSplitter
  private readonly echoes: Echoes
  private readonly timer: RowTimer
  private readonly commands: SentCommands
  private cutBeforeS: number
  private firstLine: 'awaited' | 'cut' | 'whole' = 'awaited'
  private overflowBytes = 0
  private outerOffset = 0
  private hasInnerLineEnds = false
  private undecodableBytes = 0
  private helloDueS = HELLO_INTERVAL_S

  constructor(private readonly decoding: LineDecoding = JUST_OPENED) {
    this.cutBeforeS = decoding.cutBeforeS
    const { templates, channels, clock } = decoding.settings
    this.rows = new RowBuilder(new ChannelTable(decoding.channels, channels), this.log)
    const { lines = {}, owners = [] } = decoding
    this.text = new TextReader(lines, owners, parseTemplates(templates), this.rows, this.log)
    this.echoes = new Echoes(decoding.echoes)
    this.timer = new RowTimer(clock, decoding.detectedClock, this.rows, this.log)
    this.commands = new SentCommands(decoding.command)
    this.protocol = new ProtocolReader(decoding.board, this.rows, this.log)
    this.splitter = new LineSplitter({
      line: (bytes, start, end, offset) => this.readLine(bytes, start, end, offset),
      overflow: (byteCount) => this.overflow(byteCount),
    })
    this.innerSplitter = new LineSplitter({
      line: (bytes, start, end) => this.readText(bytes.subarray(start, end), this.outerOffset, 'inner'),
      overflow: (byteCount) => this.overflow(byteCount),
    })
  }

  get counts(): DecoderCounts {
    const { rejected, dropped } = this.log.counts
    return { ...this.rows.buffer.counts, rejected, dropped }
  }

  /** The channels so far, as the board sends them: what `settings` refer to. */
  get sourceChannels(): Channel[] {
    return this.rows.table.known()
  }

  get boardName(): string | undefined {
    return this.protocol.board?.name
  }

  get speaksProtocol(): boolean {
    return this.protocol.isSpoken
  }

  get problem(): Problem | undefined {
    if (this.counts.rows > 0) return undefined
    const unfinished = this.splitter.unfinished()
    const isText = readableText(utf8.decode(unfinished)) !== undefined
    return this.undecodableBytes + (isText ? 0 : unfinished.length) >= WRONG_BAUD_BYTES ? WRONG_BAUD : undefined
  }

  push(bytes: Uint8Array, timeS: number): void {
    if (bytes.length === 0) return
    if (this.firstLine === 'awaited') this.firstLine = timeS < this.cutBeforeS ? 'cut' : 'whole'
    const fromS = Math.max(this.log.nowS, timeS - MAX_SPREAD_S)
    this.log.nowS = timeS
    this.splitter.push(bytes)
    this.timer.stamp(fromS, timeS, this.protocol.clock.align(timeS))
  }

  /** Takes whole lines that were written to the board. Drive commands are held on the rows after `timeS`. */
  pushSent(bytes: Uint8Array, timeS: number): void {
    this.commands.push(readSentMotions(bytes, this.decoding.driving ?? null), timeS)
    this.echoes.push(bytes, timeS)
  }

  /** Asks for the names of the channels. Only a board that has shown that it speaks the protocol is sent anything. */
  takeRequest(nowS: number): Uint8Array | undefined {
    if (!this.protocol.isSpoken || this.protocol.board || nowS < this.helloDueS) return undefined
    this.helloDueS = nowS + HELLO_INTERVAL_S
    return HELLO
  }

  takeAck(): number | undefined {
    const { lastAck } = this.protocol
    this.protocol.lastAck = undefined
    return lastAck
  }

  reopen(lostAtS: number, nowS: number, text = 'The connection was lost.'): void {
    this.log.nowS = Math.max(this.log.nowS, nowS)
    this.log.addGap(lostAtS, nowS - lostAtS, text)
    this.splitter.dropUnfinished()
    this.innerSplitter.dropUnfinished()
    this.rows.noteBoot()
    this.overflowBytes = 0
    this.firstLine = 'awaited'
    this.cutBeforeS = nowS + CUT_WINDOW_S
    this.text.context.offeredHeader = undefined
    this.protocol.startAnew()
    this.timer.startAnew()
    this.commands.stop(lostAtS)
  }

  drain(nowS: number): RowBatch {
    return { ...this.rows.drain(nowS, this.commands), events: this.log.drain(nowS) }
  }

  /** A line without its end is no row, as its last number may be cut. */
  finish(): RowBatch {
    this.protocol.dropWaiting()
    return this.drain(Infinity)
  }

  handOver(nowS: number, settings = this.decoding.settings): { decoding: LineDecoding; unfinished: Uint8Array } {
    const isCut = this.firstLine === 'cut' || this.splitter.overflowing
    const remainingS = this.firstLine === 'awaited' ? Math.max(0, this.cutBeforeS - nowS) : 0
    // Other templates give other channels, and the old ones would stay as empty traces.
    const isSameForm = JSON.stringify(settings.templates) === JSON.stringify(this.decoding.settings.templates)
    const decoding = {
      cutBeforeS: isCut ? Number.MAX_VALUE : remainingS,
      settings,
      device: this.decoding.device,
      driving: this.decoding.driving,
      channels: isSameForm ? this.sourceChannels : [],
      lines: { ...this.text.context },
      owners: this.text.headings.handOver(),
      echoes: this.echoes.handOver(nowS),
      board: this.protocol.board,
      detectedClock: isSameForm && this.decoding.settings.clock === 'detect' ? this.timer.channel : undefined,
      command: this.commands.handOver(nowS),
    }
    return { decoding, unfinished: this.splitter.unfinished() }
  }

  private readLine(bytes: Uint8Array, start: number, end: number, offset: number): void {
    const isCut = this.firstLine === 'cut'
    this.firstLine = 'whole'
    if (this.overflowBytes > 0) this.log.add('note', `The overlong line ended after ${this.overflowBytes} bytes.`)
    this.overflowBytes = 0
    if (start === end) return
    const mayBeQuick = !isCut && !this.protocol.isSpoken && !this.echoes.areExpected(this.log.nowS)
    if (mayBeQuick && this.text.readBytes(bytes, start, end, offset)) return
    this.readText(bytes.subarray(start, end), offset, isCut ? 'cut' : 'whole')
  }

  private readText(bytes: Uint8Array, offset: number, kind: 'whole' | 'cut' | 'inner'): void {
    const decoded = utf8.decode(bytes)
    const text = readableText(decoded)
    if (text === undefined) {
      this.undecodableBytes += bytes.length
      if (kind !== 'cut') this.log.add('rejected', `A line of ${bytes.length} bytes is not text.`)
      return
    }
    // A checksum proves a line whole, so the protocol's first line is kept however early it comes.
    if (text.trim() === '' || this.protocol.read(text, offset)) return
    if (kind === 'cut') return this.text.readCut(text)
    const printed = kind === 'inner' ? undefined : pythonBytes(text)
    if (printed) return this.readInner(printed, offset)
    const rest = this.echoes.strip(text.trim(), this.log.nowS, (line) => this.text.isUsual(line))
    const sentence = checkSentence(rest, this.text.context)
    if (rest === '') this.log.add('console', text)
    else if (sentence === 'damaged' || /\*[\dA-F]{4}$/.test(text) || (this.protocol.isSpoken && text.startsWith('@'))) {
      this.log.add('rejected', `Corrupted in transmission: ${text}`)
    } else if (this.protocol.isSpoken) this.log.add('console', text)
    else {
      const own = rest === text.trim() ? text : rest
      // The fast path would pass over a checksum.
      const isVerbatim = kind === 'whole' && own === decoded && !own.includes(STRAY) && sentence === 'no-checksum'
      this.text.read(own, offset, isVerbatim)
    }
  }

  /** A script may have printed whole lines, with or without their ends, or reads that end anywhere. */
  private readInner(bytes: Uint8Array, offset: number): void {
    this.outerOffset = offset
    this.hasInnerLineEnds ||= bytes.some((byte) => byte === LF || byte === CR)
    this.innerSplitter.push(bytes)
    if (!this.hasInnerLineEnds) this.innerSplitter.push(Uint8Array.of(LF))
  }

  private overflow(byteCount: number): void {
    if (this.overflowBytes === 0)
      this.log.add('rejected', `A line is longer than the limit of ${MAX_LINE_BYTES} bytes.`)
    this.overflowBytes += byteCount
  }
}
