import { remember } from '../../remember'
import { checkCount, checkNesting } from '../limits'
import { planChild, UNKNOWN, type PlanValue } from '../plan-value'
import { setMember } from '../set-member'
import { decoding } from './damage'

const BIN_8 = 0xc4
const BIN_32 = 0xc6
const RECENT_KEYS = Array.from<string | undefined>({ length: 4093 })

/** The value that a key had last, and where in the plan that is written. */
interface Member {
  readonly start: number
  readonly length: number
  readonly depth: number
  readonly value: PlanValue
}

const lastMembers = new WeakMap<Buffer, Map<string, Member>>()

/**
 * Terraform's dialect of MessagePack, read in one pass: every extension is an unknown, a dynamically typed
 * value is `[bin(type), value]`, and `__proto__` is a key like any other, which general decoders refuse.
 */
class Decoder {
  private values = 0
  private readonly lastMembers: Map<string, Member>

  constructor(
    private readonly bytes: Buffer,
    private at: number,
    private readonly end: number,
  ) {
    this.lastMembers = remember(lastMembers, bytes, () => new Map())
  }

  value(depth: number): PlanValue {
    const tag = this.unsigned(1)
    if (tag < 0x80) return tag
    if (tag < 0x90) return this.map(tag - 0x80, depth)
    if (tag < 0xa0) return this.array(tag - 0x90, depth)
    if (tag < 0xc0) return this.string(tag - 0xa0)
    if (tag >= 0xe0) return tag - 0x100
    if (tag >= 0xde) return this.map(this.unsigned(2 << (tag - 0xde)), depth)
    if (tag >= 0xdc) return this.array(this.unsigned(2 << (tag - 0xdc)), depth)
    if (tag >= 0xd9) return this.string(this.unsigned(1 << (tag - 0xd9)))
    if (tag >= 0xd4) return this.extension(1 << (tag - 0xd4))
    if (tag >= 0xc7 && tag <= 0xc9) return this.extension(this.unsigned(1 << (tag - 0xc7)))
    return this.scalar(tag)
  }

  /** One attribute of the object that comes next. The others are passed over, which is several times faster. */
  attribute(name: string): PlanValue | undefined {
    const start = this.at
    const tag = this.unsigned(1)
    const size = tag >> 4 === 0x8 ? tag - 0x80 : tag === 0xde ? this.unsigned(2) : undefined
    if (size === undefined) {
      this.at = start
      return planChild(this.value(1), name)
    }
    for (let index = 0; index < size; index++) {
      if ((this.shortKey() ?? this.value(2)) === name) return this.value(2)
      for (let left = 1; left > 0; left--) left += this.skipHead()
    }
    return undefined
  }

  /** Moves past a value but for the values inside it, and returns how many those are. */
  private skipHead(): number {
    const tag = this.unsigned(1)
    if (tag < 0x80 || tag >= 0xe0) return 0
    if (tag < 0x90) return 2 * (tag - 0x80)
    if (tag < 0xa0) return tag - 0x90
    if (tag >= 0xde) return 2 * this.unsigned(2 << (tag - 0xde))
    if (tag >= 0xdc) return this.unsigned(2 << (tag - 0xdc))
    if (tag < 0xc0) this.take(tag - 0xa0)
    else if (tag >= 0xd9) this.take(this.unsigned(1 << (tag - 0xd9)))
    else if (tag >= BIN_8 && tag <= BIN_32) this.take(this.unsigned(1 << (tag - BIN_8)))
    else {
      this.at--
      this.value(1)
    }
    return 0
  }

  private scalar(tag: number): PlanValue {
    if (tag === 0xc0) return null
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3
    if (tag === 0xca) return this.bytes.readFloatBE(this.take(4))
    if (tag === 0xcb) return this.bytes.readDoubleBE(this.take(8))
    if (tag === 0xcf) return integer(this.bytes.readBigUInt64BE(this.take(8)))
    if (tag === 0xd3) return integer(this.bytes.readBigInt64BE(this.take(8)))
    if (tag >= 0xd0) return this.bytes.readIntBE(this.take(1 << (tag - 0xd0)), 1 << (tag - 0xd0))
    if (tag >= 0xcc) return this.unsigned(1 << (tag - 0xcc))
    throw new RangeError(`No value starts with byte ${tag}`)
  }

  /** Moves past `length` bytes, and returns where they start. */
  private take(length: number): number {
    this.at += length
    if (this.at > this.end) throw new RangeError('The value is cut short')
    return this.at - length
  }

  private unsigned(length: number): number {
    const start = this.take(length)
    return length === 1 ? (this.bytes[start] ?? 0) : this.bytes.readUIntBE(start, length)
  }

  private string(length: number): string {
    return this.bytes.toString('utf8', this.take(length), this.at)
  }

  private extension(length: number): typeof UNKNOWN {
    this.take(1 + length)
    return UNKNOWN
  }

  private checkLimits(size: number, depth: number): void {
    checkNesting(depth)
    checkCount('values', (this.values += size))
  }

  private array(length: number, depth: number): PlanValue {
    this.checkLimits(length, depth)
    const first = this.bytes[this.at] ?? 0
    if (length === 2 && first >= BIN_8 && first <= BIN_32) {
      this.take(1)
      this.take(this.unsigned(1 << (first - BIN_8)))
      return this.value(depth + 1)
    }
    const elements: PlanValue[] = []
    while (elements.length < length) elements.push(this.value(depth + 1))
    return elements
  }

  private map(size: number, depth: number): PlanValue {
    this.checkLimits(size, depth)
    const members: Record<string, PlanValue> = {}
    for (let index = 0; index < size; index++) {
      const key = this.shortKey() ?? this.value(depth + 1)
      if (typeof key !== 'string') throw new RangeError('A key is not a string')
      setMember(members, key, this.member(key, depth + 1))
    }
    return members
  }

  /** Most parts are the same on both sides of a change, or in the instance before. They are then one object. */
  private member(key: string, depth: number): PlanValue {
    const start = this.at
    const last = this.lastMembers.get(key)
    if (last?.depth === depth && this.comesNext(last)) {
      this.take(last.length)
      return last.value
    }
    const value = this.value(depth)
    this.lastMembers.set(key, { start, length: this.at - start, depth, value })
    return value
  }

  private comesNext({ start, length }: Member): boolean {
    const { bytes, at } = this
    for (let offset = 0; offset < length; offset++)
      if (bytes[start + offset] !== bytes[at + offset]) return false
    return true
  }

  /** Half of a plan's strings are the same few attribute names. Decoding each anew is a tenth of a large plan's time. */
  private shortKey(): string | undefined {
    const { bytes } = this
    const length = (bytes[this.at] ?? 0) - 0xa0
    if (length < 0 || length >= 0x20) return undefined
    const start = this.take(1 + length) + 1
    let hash = length
    for (let at = start; at < this.at; at++) hash = (hash * 31 + (bytes[at] ?? 0)) % RECENT_KEYS.length
    const recent = RECENT_KEYS[hash]
    let isSame = recent?.length === length
    for (let at = 0; isSame && at < length; at++) isSame = recent?.charCodeAt(at) === bytes[start + at]
    if (isSame) return recent
    const key = bytes.toString('utf8', start, this.at)
    // Only ASCII has one character for each byte.
    if (Buffer.byteLength(key) === key.length) RECENT_KEYS[hash] = key
    return key
  }
}

function integer(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
}

const FAULT = 'a value in it cannot be read'

export function decodeValue(bytes: Buffer, start = 0, end = bytes.length): PlanValue {
  return start < end ? decoding(FAULT, () => new Decoder(bytes, start, end).value(1)) : null
}

export function decodeAttribute(
  name: string,
  bytes: Buffer,
  start = 0,
  end = bytes.length,
): PlanValue | undefined {
  return start < end ? decoding(FAULT, () => new Decoder(bytes, start, end).attribute(name)) : undefined
}
