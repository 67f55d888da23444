import type { FieldType } from '../../description/fields'
import { type BoardName, namedType, TYPE_WORDS, typeOfWords } from './boards'
import { Tokens } from './tokens'

export interface Struct {
  isUnion: boolean
  members: Member[]
  /** By an attribute. */
  isPacked: boolean
  /** By `#pragma pack`. */
  packBytes: number | undefined
}

export interface CType {
  of: FieldType | Struct
  /** Of an array, over all its dimensions. */
  count?: number | undefined
}

export interface Member extends CType {
  name: string | undefined
  bitCount?: number
}

const PASSED_OVER = ['const', 'volatile', 'constexpr', 'extern', 'std', '::']
const PACKED_WORDS = ['__packed', 'PACKED', '__PACKED', '__packed__']

/** Reads the declarations in C source, and passes over any other code. */
class Parser {
  last: Struct | undefined
  private readonly types = new Map<string, CType | 'enum'>()
  private packs: (number | undefined)[] = [undefined]

  constructor(
    private readonly tokens: Tokens,
    private readonly board: BoardName,
  ) {}

  readAll(): void {
    const { tokens } = this
    while (tokens.peek()) {
      if (tokens.peek().startsWith('#')) this.directive()
      else if (tokens.take('typedef')) this.typedef()
      else if (['struct', 'union', 'enum'].includes(tokens.peek())) this.type()
      else if (tokens.take('const', 'constexpr')) this.constant()
      else tokens.next()
    }
  }

  /** Up to a closing brace or the end. */
  members(): Member[] {
    const { tokens } = this
    const members: Member[] = []
    while (tokens.peek() && tokens.peek() !== '}') {
      if (tokens.peek().startsWith('#if'))
        throw tokens.refusal('An #if decides which members there are.', 'Keep only those that are compiled.')
      if (tokens.peek().startsWith('#')) this.directive()
      else if (tokens.take('static')) this.constant()
      else if (tokens.take('public', 'private')) tokens.expect(':')
      else if (!tokens.take(';')) members.push(...this.declaration())
    }
    return members
  }

  private directive(): void {
    const { tokens } = this
    const directive = tokens.next()
    const name = tokens.takeName()
    if (directive === '#define' && name) {
      const value = tokens.number()
      if (tokens.peek() === '\n') tokens.constants.set(name, value)
    }
    const words = []
    while (!tokens.take('\n') && tokens.peek()) words.push(tokens.next())
    if (directive !== '#pragma' || name !== 'pack') return
    const bytes = words.map(Number).find((number) => number > 0)
    if (words.includes('push')) this.packs.push(bytes ?? this.packs.at(-1))
    else this.packs = words.includes('pop') ? this.packs.slice(0, -1) : [...this.packs.slice(0, -1), bytes]
  }

  private constant(): void {
    const { tokens } = this
    let name: string | undefined
    while (/^[a-z_]/i.test(tokens.peek()) && tokens.peek() !== 'struct') name = tokens.next()
    if (!name || !tokens.take('=')) return
    const value = tokens.number()
    if (tokens.skipTo(';').length === 0) tokens.constants.set(name, value)
  }

  private typedef(): void {
    const { tokens } = this
    const type = this.type()
    do {
      const isPointer = tokens.take('*', '(')
      const name = tokens.takeName()
      if (name && !isPointer) this.types.set(name, type === 'enum' ? type : this.withDimensions(type))
      // GCC, too, ignores an attribute that follows the typedef's name.
      tokens.skipTo(',', ';')
    } while (tokens.take(','))
  }

  private declaration(): Member[] {
    const { tokens } = this
    const type = this.type()
    if (type === 'enum')
      throw tokens.refusal('Compilers differ in the size of an enum.', 'Write the member as uint8_t or another type.')
    const members: Member[] = []
    do {
      if (tokens.take('*', '&'))
        throw tokens.refusal('A pointer holds an address, not a reading.', 'Send what it points to.')
      const name = tokens.takeName()
      if (tokens.take('(')) throw tokens.refusal('Functions are not supported.', 'Leave it out.')
      const member: Member = { ...this.withDimensions(type), name }
      if (tokens.take(':')) member.bitCount = this.size('The width of a bit field', 0)
      if (this.isPacked()) throw tokens.refusal('Packing a single member is not supported.', 'Pack the whole struct.')
      if (['=', '{'].includes(tokens.peek())) tokens.skipTo(',', ';')
      // A struct with a tag and no member's name only declares its type.
      const isTypeOnly = !name && typeof type.of === 'object' && [...this.types.values()].includes(type)
      if (!name && typeof type.of !== 'object' && member.bitCount === undefined)
        throw tokens.refusal('A member has no name.')
      if (!isTypeOnly) members.push(member)
    } while (tokens.take(','))
    tokens.expect(';')
    return members
  }

  private withDimensions(type: CType): CType {
    let { count } = type
    for (; this.tokens.take('['); this.tokens.expect(']')) count = (count ?? 1) * this.size('The size of an array', 1)
    return { of: type.of, count }
  }

  private size(title: string, least: number): number {
    const size = this.tokens.number()
    if (Number.isInteger(size) && size >= least) return size
    throw this.tokens.refusal(`${title} is not known.`, 'Write it as a number, or paste its #define too.')
  }

  /** Reads any attributes. */
  private isPacked(): boolean {
    const { tokens } = this
    let isPacked = false
    while (['__attribute__', 'alignas', ...PACKED_WORDS].includes(tokens.peek())) {
      const words = [tokens.next()]
      if (!PACKED_WORDS.includes(words[0]) && tokens.take('(')) words.push(...tokens.skipTo(')'), tokens.next())
      const text = words.join('').replace(/aligned_*\(1\)/, '')
      if (text.includes('align'))
        throw tokens.refusal('Alignment attributes are not supported.', 'Write its padding as members.')
      isPacked ||= /packed/i.test(text)
    }
    return isPacked
  }

  private type(): CType | 'enum' {
    const { tokens, board } = this
    const words: string[] = []
    while (TYPE_WORDS.has(tokens.peek()) || PASSED_OVER.includes(tokens.peek())) words.push(tokens.next())
    if (words.some((word) => TYPE_WORDS.has(word))) {
      const of = typeOfWords(words, board)
      if (!of) throw tokens.refusal(`The type ${words.join(' ')} is not supported.`)
      return { of }
    }
    const isPacked = this.isPacked()
    const name = tokens.next()
    if (name === 'enum') return this.enumeration()
    const type = name === 'struct' || name === 'union' ? this.struct(name === 'union', isPacked) : this.known(name)
    while (tokens.take('const', 'volatile'));
    return type
  }

  private known(name: string): CType | 'enum' {
    const of = namedType(name, this.board)
    const type = this.types.get(name) ?? (of && { of })
    if (type) return type
    const remedy = name === 'String' ? 'It holds an address, and not its text.' : 'Paste its definition above it.'
    throw this.tokens.refusal(name ? `The type "${name}" is not known.` : 'A type is missing at the end.', remedy)
  }

  private enumeration(): CType | 'enum' {
    const { tokens } = this
    tokens.take('class')
    const tag = tokens.takeName()
    const type = tokens.take(':') ? tokens.nested(() => this.type()) : (this.types.get(tag ?? '') ?? 'enum')
    if (tag) this.types.set(tag, type)
    if (!tokens.take('{')) return type
    for (let value = 0, name; (name = tokens.takeName()); value++) {
      if (tokens.take('=')) value = tokens.number()
      if (tokens.skipTo(',', '}').length > 0) value = NaN
      tokens.constants.set(name, value)
      tokens.take(',')
    }
    tokens.expect('}')
    return type
  }

  private struct(isUnion: boolean, isPackedBefore: boolean): CType | 'enum' {
    const { tokens } = this
    const isPacked = this.isPacked() || isPackedBefore
    const tag = tokens.takeName()
    if (tokens.peek() === ':') throw tokens.refusal('Base structs are not supported.', 'Write its members out.')
    if (!tokens.take('{')) return this.known(tag ?? '')
    const members = tokens.nested(() => this.members())
    tokens.expect('}')
    const of = { isUnion, members, isPacked: this.isPacked() || isPacked, packBytes: this.packs.at(-1) }
    const type = { of }
    if (tag) this.types.set(tag, type)
    this.last = of
    return type
  }
}

/** The last struct that the source defines or, where it has only members, a struct of those. */
export function parseStruct(source: string, board: BoardName): Struct {
  const parser = new Parser(new Tokens(source), board)
  parser.readAll()
  if (parser.last) return parser.last
  const members = new Parser(new Tokens(source), board).members()
  return { isUnion: false, members, isPacked: false, packBytes: undefined }
}
