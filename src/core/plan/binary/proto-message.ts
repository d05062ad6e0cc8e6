import { PbfReader } from 'pbf'
import { checkCount } from '../limits'
import { damagedPlan, decoding } from './damage'

const VARINT = 0
const LENGTH_DELIMITED = 2
const FAULT = 'its list of changes cannot be read'

type Decode<T> = (bytes: Buffer, start: number, end: number, reader: PbfReader) => T

const asText: Decode<string> = (bytes, start, end) => bytes.toString('utf8', start, end)

/**
 * A protobuf message, read without a schema. A field that is missing, or of another wire type than the one
 * asked for, reads as empty: Terraform and OpenTofu have given some numbers different meanings.
 * Each question goes through the few fields anew, which costs less than keeping them.
 */
export class ProtoMessage {
  private constructor(
    private readonly reader: PbfReader,
    private readonly buffer: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {
    decoding(FAULT, () => this.check())
  }

  static of(buffer: Buffer): ProtoMessage {
    return new ProtoMessage(new PbfReader(buffer), buffer, 0, buffer.length)
  }

  private check(): void {
    const { reader, end } = this
    reader.pos = this.start
    for (let fields = 0; reader.pos < end; fields++) {
      const tag = reader.readVarint()
      if (tag < 8) throw damagedPlan(FAULT)
      checkCount('entries', fields)
      // OpenTofu has field numbers too large for bit shifts.
      reader.skip(tag % 8)
    }
    if (reader.pos > end) throw damagedPlan(FAULT)
  }

  /** Moves the reader past the tag of the next such field, if there is one. */
  private seek(number: number, wireType: number, from = this.start): boolean {
    const { reader, end } = this
    for (reader.pos = from; reader.pos < end;) {
      const tag = reader.readVarint()
      if (tag === number * 8 + wireType) return true
      reader.skip(tag % 8)
    }
    return false
  }

  integer(number: number): number | undefined {
    return this.seek(number, VARINT) ? this.reader.readVarint(true) : undefined
  }

  flag(number: number): boolean {
    return Boolean(this.integer(number))
  }

  /** `decode` is given the bytes of the outermost message, and where the field lies in them. */
  decoded<T>(number: number, decode: Decode<T>): T | undefined {
    if (!this.seek(number, LENGTH_DELIMITED)) return undefined
    const length = this.reader.readVarint()
    return decode(this.buffer, this.reader.pos, this.reader.pos + length, this.reader)
  }

  private allDecoded<T>(number: number, decode: Decode<T>): T[] {
    const { reader } = this
    const all: T[] = []
    for (let from = this.start; this.seek(number, LENGTH_DELIMITED, from);) {
      from = reader.readVarint() + reader.pos
      all.push(decode(this.buffer, reader.pos, from, reader))
    }
    return all
  }

  private static readonly asMessage: Decode<ProtoMessage> = (bytes, start, end, reader) =>
    new ProtoMessage(reader, bytes, start, end)

  strings(number: number): string[] {
    return this.allDecoded(number, asText)
  }

  string(number: number): string | undefined {
    return this.decoded(number, asText)
  }

  messages(number: number): ProtoMessage[] {
    return this.allDecoded(number, ProtoMessage.asMessage)
  }

  message(number: number): ProtoMessage | undefined {
    return this.decoded(number, ProtoMessage.asMessage)
  }
}
