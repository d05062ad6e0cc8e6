/** The few values that were used last. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>()

  constructor(private readonly size: number) {}

  get(key: string): Value | undefined {
    const value = this.values.get(key)
    return value && this.keep(key, value)
  }

  keep(key: string, value: Value): Value {
    this.values.delete(key)
    this.values.set(key, value)
    for (const oldest of [...this.values.keys()].slice(0, -this.size)) this.values.delete(oldest)
    return value
  }
}
