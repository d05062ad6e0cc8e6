import { encode } from '@msgpack/msgpack'
import AdmZip from 'adm-zip'
import { PbfWriter } from 'pbf'

/** A protobuf message as `[field number, value]` pairs; a nested list of pairs is a message within it. */
export type ProtoFields = readonly (readonly [number, number | string | Uint8Array | ProtoFields])[]

export function protobuf(fields: ProtoFields): Uint8Array {
  const writer = new PbfWriter()
  for (const [number, value] of fields) {
    const isVarint = typeof value === 'number'
    writer.writeVarint(number * 8 + (isVarint ? 0 : 2))
    if (isVarint) writer.writeVarint(value)
    else if (typeof value === 'string') writer.writeString(value)
    else writer.writeBytes(value instanceof Uint8Array ? value : protobuf(value))
  }
  return writer.finish()
}

export function zipOf(members: Record<string, string | Uint8Array>): Buffer {
  const zip = new AdmZip()
  for (const [name, content] of Object.entries(members)) zip.addFile(name, Buffer.from(content))
  return zip.toBuffer()
}

export function membersOf(zip: Buffer): Record<string, Buffer> {
  return Object.fromEntries(new AdmZip(zip).getEntries().map((entry) => [entry.entryName, entry.getData()]))
}

/** One entry of a saved plan's `resource_changes`. A value given as bytes is taken as MessagePack already. */
export function resourceChange(
  address: string,
  action: number,
  values: readonly unknown[],
  more: ProtoFields = [],
): ProtoFields[number] {
  const encoded = values.map((value): ProtoFields[number] => [
    2,
    [[1, value instanceof Uint8Array ? value : encode(value)]],
  ])
  return [3, [[13, address], [9, [[1, action], ...encoded]], ...more]]
}

/** A saved plan of a kind that no recording covers. */
export function savedPlan(fields: ProtoFields, members: Record<string, string | Uint8Array> = {}): Buffer {
  return zipOf({ tfplan: protobuf([[1, 3], [14, '1.15.5'], ...fields]), ...members })
}
