import { PassThrough, Writable } from "node:stream"
import { setImmediate } from "node:timers/promises"
import { expect, it } from "vitest"
import { MAX_REQUEST_BYTES } from "../../../src/mcp/server.ts"
import { MAX_OPEN_REQUESTS, StdioTransport } from "../../../src/mcp/StdioTransport.ts"

const open = async ({ clientReads = true } = {}) => {
  const [received, sent, endings] = [[], [], []]
  const input = new PassThrough()
  const output = new Writable({ write: (line, _, done) => clientReads && (sent.push(JSON.parse(line)), done()) })
  const transport = new StdioTransport(input, output, () => endings.push("ended"))
  transport.onmessage = (message) => received.push(message.id ?? message.method)
  await transport.start()
  const write = (text) => (input.write(text), setImmediate())
  const send = (...messages) =>
    write(messages.map((each) => `${JSON.stringify({ jsonrpc: "2.0", ...each })}\n`).join(""))
  const answer = (id) => (void transport.send({ jsonrpc: "2.0", id, result: {} }), setImmediate())
  return { input, received, sent, endings, write, send, answer }
}
const calls = (count, params = {}) => Array.from({ length: count }, (_, id) => ({ id, method: "tools/call", params }))
const cancel = (requestId) => ({ method: "notifications/cancelled", params: { requestId } })

it.each([
  ['{"id":7,"method":"ping"}', 7, -32_600],
  ['{"jsonrpc":"2.0","id":"a"}', "a", -32_600],
  ['{"jsonrpc":"2.0","id":0,"method":"tools/call","params":[1]}', 0, -32_600],
  ['{"jsonrpc":"2.0","id":{},"method":"ping"}', null, -32_600],
  ["null", null, -32_600],
  ['{"id":7', null, -32_700],
])("answers %s with an error, and goes on", async (line, id, code) => {
  const { write, send, sent, received } = await open()
  await write(`${line}\n`)
  await send({ id: 9, method: "ping" })
  expect(sent).toMatchObject([{ id, error: { code } }])
  expect(received).toEqual([9])
})

it("does not answer an empty line, a faulty notification or a faulty response", async () => {
  const { write, sent } = await open()
  await write('\r\n{"method":"x"}\n{"id":1,"result":5}\n')
  expect(sent).toEqual([])
})

it("reads a message that is cut inside a character", async () => {
  const { write, received } = await open()
  for (const byte of Buffer.from('{"jsonrpc":"2.0","id":"é","method":"ping"}\r\n')) await write(Buffer.of(byte))
  expect(received).toEqual(["é"])
})

it("lets requests wait for earlier ones, but not pings or cancellations", async () => {
  const { send, answer, received } = await open()
  const next = MAX_OPEN_REQUESTS
  await send(...calls(next + 4), { id: "ping", method: "ping" }, cancel(next))
  await answer(0)
  await send(cancel(1))
  expect(received.slice(next)).toEqual(["ping", cancel(0).method, next + 1, cancel(0).method, next + 2])
})

it("starts no more requests, and then reads no more, while the client takes no replies", async () => {
  const { send, answer, received, input } = await open({ clientReads: false })
  await send(...calls(MAX_OPEN_REQUESTS), ...calls(3, { text: "x".repeat(MAX_REQUEST_BYTES - 100) }))
  await answer(0)
  expect([received.length, input.isPaused()]).toEqual([MAX_OPEN_REQUESTS, true])
})

it.each([
  [(params) => ({ jsonrpc: "2.0", id: 7, method: "tools/call", params }), 7],
  [(params) => ({ method: "tools/call", params, jsonrpc: "2.0", id: "a-1" }), "a-1"],
  [(params) => ({ params, id: 0, method: "tools/call", jsonrpc: "2.0" }), 0],
  [(params) => ({ method: "tools/call", params }), null],
])("refuses a line that is too long, and goes on (%#)", async (message, id) => {
  const { write, send, sent, received, endings } = await open()
  const line = JSON.stringify(message({ id: 1, text: "x".repeat(MAX_REQUEST_BYTES), rows: { a: 1, id: 2 } }))
  for (const piece of [line.slice(0, 10), line.slice(10, -12), line.slice(-12), "\n"]) await write(piece)
  await send({ id: 8, method: "ping" })
  expect(sent).toMatchObject([{ id, error: { code: -32_600, message: expect.stringContaining("4 MiB") } }])
  expect([received, endings]).toEqual([[8], []])
})
