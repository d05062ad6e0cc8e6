import AdmZip from 'adm-zip'
import { constants, crc32, inflateRawSync } from 'node:zlib'
import { checkCount, checkUnpackedSizes } from '../limits'
import { damagedPlan, decoding } from './damage'

/** A zip's members by name. Each call unpacks the member anew, so that nothing here keeps it in memory. */
export type Archive = ReadonlyMap<string, () => Buffer>

export const ZIP_SIGNATURE = 'PK\x03\x04'
const STORED = 0

// The library's own getData checks the CRC in JavaScript, which takes longer than all the rest of a large plan.
function unpack(entry: AdmZip.IZipEntry): Buffer {
  const { size, crc, method } = entry.header
  const fault = 'a part of it does not unpack'
  const data = decoding(fault, () => {
    const packed = entry.getCompressedData()
    const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK)
    return method === STORED ? packed : inflateRawSync(packed, { chunkSize, maxOutputLength: size + 1 })
  })
  if (data.length !== size || (size > 0 && crc32(data) !== crc)) throw damagedPlan(fault)
  return data
}

export function openArchive(bytes: Buffer): Archive {
  const entries = decoding('it is cut short, or was changed in transit', () => {
    const zip = new AdmZip(bytes)
    checkCount('files', zip.getEntryCount())
    return zip.getEntries()
  })
  const files = entries.filter(({ isDirectory }) => !isDirectory)
  checkUnpackedSizes(files.map(({ header }) => header.size))
  return new Map(files.map((entry) => [entry.entryName, () => unpack(entry)]))
}
