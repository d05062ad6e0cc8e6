// Large results cross processes and enter the store as bytes, so that the main thread never parses or clones them.

export function pack(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value))
}

export function unpack(json: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(json))
}
