import { InputError } from '../../input-error'

export function damagedPlan(fault: string): InputError {
  return new InputError(
    `This saved plan is damaged: ${fault}. Copy it again as a binary file, or make a new one with \`terraform plan -out\`.`,
  )
}

/** Runs a decoder that reports bad bytes in its own terms, and says instead which part of the plan has them. */
export function decoding<T>(fault: string, decode: () => T): T {
  try {
    return decode()
  } catch (error) {
    throw error instanceof InputError ? error : damagedPlan(fault)
  }
}
