import ipaddr from 'ipaddr.js'
import { EvaluationError, IncomputableError, parsedOr } from '../value/evaluation-error'
import { decimalOf } from '../value/numbers'
import { numberOf } from '../value/scalars'
import type { Value } from '../value/value'
import { BOOL, LIST_OF_STRINGS, NUMBER, STRING } from '../value/value-type'
import { strict, textList, type Family } from './builtin'
import { integer, rest, text, type Parameter } from './parameters'

interface Network {
  /** 32 or 128. */
  readonly bits: number
  readonly first: bigint
  readonly prefix: number
}

const bigInteger: Parameter<bigint> = {
  type: NUMBER,
  read(value) {
    integer.read(value)
    return BigInt(decimalOf(numberOf(value)).toFixed())
  },
}

function sizeOf({ bits, prefix }: Network): bigint {
  return 1n << BigInt(bits - prefix)
}

function parseNetwork(source: string): Network {
  if (!/^((\d+\.){3}\d+|[\da-f]*:[\da-f:.]*)\/\d+$/i.test(source))
    throw new EvaluationError('The text is not a CIDR prefix.')
  // Terraform reads `010` as ten, where the library reads it as octal.
  const decimal = source.includes(':') ? source : source.replace(/\b0+(?=\d)/g, '')
  // The library would try IPv6 first, and its exception costs more than the rest of the call.
  const family = decimal.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4
  const [address, prefix] = parsedOr('The text is not a CIDR prefix.', () => family.parseCIDR(decimal))
  if (address.range() === 'ipv4Mapped' || (source.includes(':') && source.includes('.'))) {
    throw new IncomputableError('The address is of both families.')
  }
  const bytes = Buffer.from(address.toByteArray())
  const given = { bits: bytes.length * 8, first: BigInt(`0x${bytes.toString('hex')}`), prefix }
  return { ...given, first: given.first - (given.first % sizeOf(given)) }
}

function addressText({ bits }: Network, address: bigint): string {
  const parsed = ipaddr.fromByteArray([...Buffer.from(address.toString(16).padStart(bits / 4, '0'), 'hex')])
  return parsed instanceof ipaddr.IPv6 ? parsed.toRFC5952String() : parsed.toString()
}

function networkText(network: Network): string {
  return `${addressText(network, network.first)}/${network.prefix}`
}

function extended(network: Network, newBits: number): Network {
  if (newBits < 0 || network.prefix + newBits > network.bits)
    throw new EvaluationError('The address has too few bits.')
  return { ...network, prefix: network.prefix + newBits }
}

function cidrhost(source: string, host: bigint): string {
  const network = parseNetwork(source)
  const offset = host < 0n ? sizeOf(network) + host : host
  if (offset < 0n || offset >= sizeOf(network)) throw new EvaluationError('The network has no such host.')
  return addressText(network, network.first + offset)
}

function cidrnetmask(source: string): string {
  const network = parseNetwork(source)
  if (network.bits !== 32) throw new EvaluationError('Only IPv4 has netmasks.')
  return addressText(network, (1n << 32n) - sizeOf(network))
}

function cidrsubnet(source: string, newBits: number, position: bigint): string {
  if (newBits < 0 || position < 0n)
    throw new IncomputableError('Terraform does not check for negative numbers.')
  const subnet = extended(parseNetwork(source), newBits)
  if (position >= 1n << BigInt(newBits)) throw new EvaluationError('The network has no such subnet.')
  return networkText({ ...subnet, first: subnet.first + position * sizeOf(subnet) })
}

function cidrsubnets(source: string, allNewBits: readonly number[]): Value {
  const network = parseNetwork(source)
  let next = network.first
  const subnets = allNewBits.map((newBits) => {
    if (newBits < 1 || newBits > 32) throw new EvaluationError('A prefix is extended by 1 to 32 bits.')
    const subnet = extended(network, newBits)
    const size = sizeOf(subnet)
    const first = ((next + size - 1n) / size) * size
    next = first + size
    if (next > network.first + sizeOf(network)) throw new EvaluationError('The network is full.')
    return networkText({ ...subnet, first })
  })
  return textList(subnets)
}

function cidrcontains(outerText: string, innerText: string): boolean {
  const wholeAddress = innerText.includes(':') ? '/128' : '/32'
  const outer = parseNetwork(outerText)
  const inner = parseNetwork(innerText.includes('/') ? innerText : innerText + wholeAddress)
  if (outer.bits !== inner.bits) throw new EvaluationError('The addresses are of different families.')
  return inner.first >= outer.first && inner.first + sizeOf(inner) <= outer.first + sizeOf(outer)
}

export const NETWORK_FUNCTIONS: Family = {
  cidrhost: strict(STRING, [text, bigInteger], cidrhost),
  cidrnetmask: strict(STRING, [text], cidrnetmask),
  cidrsubnet: strict(STRING, [text, integer, bigInteger], cidrsubnet),
  cidrsubnets: strict(LIST_OF_STRINGS, [text, rest(integer)], cidrsubnets),
  cidrcontains: strict(BOOL, [text, text], cidrcontains),
}
