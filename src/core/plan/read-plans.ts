import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { InputError } from '../input-error'
import { readBinaryPlan } from './binary/read-binary-plan'
import { findJsonDocuments } from './json/json-documents'
import { isJsonPlan, readJsonPlan } from './json/read-json-plan'
import { checkFileSize } from './limits'
import type { Plan } from './plan'

export function readPlans(bytes: Uint8Array, _options: { passphrase?: string } = {}): Plan[] {
  checkFileSize(bytes.length)
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  if (buffer.toString('latin1', 0, 4) === 'PK\x03\x04') return [readBinaryPlan(buffer)]
  const plans = findJsonDocuments(legacyHookDecode(buffer)).filter(isJsonPlan).map(readJsonPlan)
  if (plans.length === 0)
    throw new InputError('This is not a plan. Make one with `terraform plan -out=plan.tfplan`.')
  return plans
}
