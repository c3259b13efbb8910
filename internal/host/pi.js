// @ts-check
// Written by `guard connect pi`, and removed by `guard disconnect pi`.
import { execFile } from "node:child_process"

/** @type {string[]} */
const command = []
const timeout = 1000 * (Number(command[command.indexOf("--timeout") + 1]) || 10)

/**
 * @typedef {{ toolName: string, toolCallId: string, input: object, content?: object[], details?: object }} Call
 * @typedef {object} Context
 * @property {string} cwd
 * @property {boolean} hasUI
 * @property {{ getSessionId(): string }} sessionManager
 * @property {{ confirm(title: string, text: string): Promise<boolean>, notify(text: string, kind: string): void }} ui
 * @typedef {object} Answer
 * @property {string} [permissionDecision]
 * @property {string} [permissionDecisionReason]
 * @property {string} [additionalContext]
 * @property {{ content: object[], details?: object }} [output]
 */

/**
 * Runs guard on an event, and shows the person what it has to tell them. It throws if guard fails.
 * @param {string} event
 * @param {Call} call
 * @param {Context} context
 * @returns {Promise<Answer>}
 */
async function guard(event, { toolName, toolCallId, input, content, details }, { cwd, hasUI, sessionManager, ui }) {
  const payload = {
    hook_event_name: event, host: "pi", session_id: sessionManager.getSessionId(), cwd, unattended: !hasUI,
    tool_name: toolName, tool_use_id: toolCallId, tool_input: input, tool_response: { content, details },
  }
  /** @type {string} */
  const printed = await new Promise((resolve, reject) => {
    const child = execFile(command[0], command.slice(1), { timeout, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr || `guard failed: ${error.message}. The user can run: guard doctor`))
      else resolve(stdout)
    })
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload)) // Its exit tells of any failure.
  })
  const answer = JSON.parse(printed || "{}")
  if (answer.systemMessage) ui.notify(answer.systemMessage, "warning")
  return answer.hookSpecificOutput ?? {}
}

/** @param {{ on(event: string, handler: (call: Call, context: Context) => Promise<object | undefined>): void }} pi */
export default function (pi) {
  /** @type {Map<string, string | undefined>} What guard said before a call, which the model gets with the result. */
  const notices = new Map()

  // Throwing blocks the call, so a missing, crashed or stalled guard does too.
  pi.on("tool_call", async (call, context) => {
    const answer = await guard("PreToolUse", call, context)
    const { permissionDecision: verdict, permissionDecisionReason: reason = "" } = answer
    const approved = verdict === "ask" && context.hasUI && (await context.ui.confirm("guard", reason))
    if (verdict && !approved) return { block: true, reason }
    notices.set(call.toolCallId, answer.additionalContext)
  })

  // The call has run, so a failure must not spoil its result.
  pi.on("tool_result", async (call, context) => {
    const answer = await guard("PostToolUse", call, context).catch(() => /** @type {Answer} */ ({}))
    const said = [notices.get(call.toolCallId), answer.additionalContext].filter(Boolean)
    notices.delete(call.toolCallId)
    const { content = [], details } = answer.output ?? call
    return { content: [...content, ...said.map((text) => ({ type: "text", text }))], details }
  })
}
