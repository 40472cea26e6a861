import type { Readable, Writable } from "node:stream"
import {
  deserializeMessage,
  type JSONRPCMessage,
  type JSONRPCRequest,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server"
import { MAX_REQUEST_BYTES } from "./server.ts"

/** Further requests wait their turn, so that memory does not grow with the number that a client sends at once. */
export const MAX_OPEN_REQUESTS = 64
/** With this much waiting, nothing more is read until some of it has been answered. */
const MAX_WAITING_BYTES = 2 * MAX_REQUEST_BYTES

/** A ping must show that a busy server is alive, and a subscription stays open for good. */
const NEVER_WAITING = ["ping", "subscriptions/listen"]
const LINE_FEED = 10

/** Of a line that is too long, this much of each end is kept, to find the id in. */
const KEPT_END_BYTES = 1024
const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`
const PLAIN_MEMBER = String.raw`"\w+"\s*:\s*"[^"\\]*"`
/** Clients write a request's id before its params or after them. */
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:\s*${PLAIN_MEMBER}\s*,)*\s*${ID}`)
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${PLAIN_MEMBER})*\s*\}\s*$`)

const errorReply = (id: unknown, code: ProtocolErrorCode, message: string): object => ({
  jsonrpc: "2.0",
  id: typeof id === "string" || typeof id === "number" ? id : null,
  error: { code, message },
})

/** `ends` are the start and the end of the line. */
const replyToOversized = (ends: string): object => {
  const [, id] = ID_AT_START.exec(ends) ?? ID_AT_END.exec(ends) ?? []
  const message = `The request is larger than ${MAX_REQUEST_BYTES / 2 ** 20} MiB. Send less in one call.`
  return errorReply(id?.startsWith('"') ? id.slice(1, -1) : id && Number(id), ProtocolErrorCode.InvalidRequest, message)
}

/** JSON-RPC's reply to a line that is no valid message. A faulty response from the client gets none. */
const replyToFaulty = (line: string): object | undefined => {
  try {
    const fields = Object(JSON.parse(line)) as Record<string, unknown>
    if ("result" in fields || "error" in fields || ("method" in fields && !("id" in fields))) return undefined
    const message = 'A request is one object with "jsonrpc": "2.0", an id, a method and, if any, an object as params.'
    return errorReply(fields.id, ProtocolErrorCode.InvalidRequest, message)
  } catch {
    return errorReply(null, ProtocolErrorCode.ParseError, "The line is not valid JSON.")
  }
}

/** One message a line. The SDK's own transport answers no faulty request, and starts every request at once. */
export class StdioTransport implements Transport {
  onclose: Transport["onclose"]
  onmessage: Transport["onmessage"]

  readonly #input: Readable
  readonly #output: Writable
  readonly #onEnd: () => void
  /** The requests that have been passed on, until they are cancelled or the client has taken their reply. */
  readonly #open: Array<RequestId> = []
  readonly #waiting = new Map<JSONRPCRequest, number>()
  #waitingBytes = 0
  #unfinishedLine: Array<Buffer> = []
  #unfinishedBytes = 0
  #isClosed = false

  constructor(input: Readable, output: Writable, onEnd: () => void) {
    this.#input = input
    this.#output = output
    this.#onEnd = onEnd
  }

  async start(): Promise<void> {
    const leave = (): void => void this.close()
    this.#input.on("data", (chunk: Buffer) => this.#read(chunk))
    this.#input.on("end", leave).on("close", leave).on("error", leave)
    this.#output.on("error", leave)
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#isClosed) return
    await new Promise((written) => this.#output.write(`${JSON.stringify(message)}\n`, written))
    if (!("method" in message)) this.#finish(message.id)
  }

  async close(): Promise<void> {
    if (this.#isClosed) return
    this.#isClosed = true
    this.#waiting.clear()
    this.#input.pause()
    this.onclose?.()
    this.#onEnd()
  }

  #read(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.#isClosed;) {
      const lineEnd = chunk.indexOf(LINE_FEED, start)
      const piece = chunk.subarray(start, lineEnd < 0 ? undefined : lineEnd)
      start += piece.length + 1
      this.#unfinishedLine.push(piece)
      this.#unfinishedBytes += piece.length
      const isOversized = this.#unfinishedBytes > MAX_REQUEST_BYTES
      if (isOversized) this.#keepOnlyEnds()
      if (lineEnd < 0) return
      const line = Buffer.concat(this.#unfinishedLine).toString().trim()
      this.#unfinishedLine = []
      this.#unfinishedBytes = 0
      if (isOversized) this.#output.write(`${JSON.stringify(replyToOversized(line))}\n`)
      else if (line !== "") this.#receive(line)
    }
  }

  /** The server must go on, since ending it would also end a deploy that is running. */
  #keepOnlyEnds(): void {
    const line = Buffer.concat(this.#unfinishedLine)
    this.#unfinishedLine = [line.subarray(0, KEPT_END_BYTES), line.subarray(-KEPT_END_BYTES)]
  }

  #receive(line: string): void {
    let message: JSONRPCMessage
    try {
      message = deserializeMessage(line)
    } catch {
      const reply = replyToFaulty(line)
      if (reply) this.#output.write(`${JSON.stringify(reply)}\n`)
      return
    }
    if ("method" in message && "id" in message && !NEVER_WAITING.includes(message.method)) {
      this.#waiting.set(message, line.length)
      this.#waitingBytes += line.length
      return this.#passOn()
    }
    this.onmessage?.(message)
    if ("method" in message && message.method === "notifications/cancelled") this.#cancel(message.params?.requestId)
  }

  #cancel(id: unknown): void {
    for (const request of this.#waiting.keys()) if (request.id === id) this.#stopWaiting(request)
    this.#finish(id)
  }

  #finish(id: unknown): void {
    const position = this.#open.findIndex((open) => open === id)
    if (position >= 0) this.#open.splice(position, 1)
    this.#passOn()
  }

  #stopWaiting(request: JSONRPCRequest): void {
    this.#waitingBytes -= this.#waiting.get(request) ?? 0
    this.#waiting.delete(request)
  }

  #passOn(): void {
    for (const request of this.#waiting.keys()) {
      if (this.#open.length >= MAX_OPEN_REQUESTS) break
      this.#stopWaiting(request)
      this.#open.push(request.id)
      this.onmessage?.(request)
    }
    if (this.#isClosed || this.#waitingBytes > MAX_WAITING_BYTES) this.#input.pause()
    else this.#input.resume()
  }
}
