// @ts-check
// Written by `guard connect opencode`, and removed by `guard disconnect opencode`.
import { spawnSync } from "node:child_process"

/** @type {string[]} */
const command = []

/** @param {{ directory: string, worktree: string }} project */
export const Guard = async ({ directory, worktree }) => ({
  /**
   * Throwing blocks the call, so a missing, crashed or stalled guard does too.
   * @param {{ tool: string, sessionID: string, callID: string }} input
   * @param {{ args: object }} output
   */
  "tool.execute.before": async (input, output) => {
    const payload = JSON.stringify({ input, output, directory, worktree })
    const run = spawnSync(command[0], command.slice(1), { input: payload, encoding: "utf8", timeout: 10000 })
    if (run.status !== 0) {
      throw new Error(run.stderr || `guard failed: ${run.error ?? run.signal}. The user can run: guard doctor`)
    }
  },
})
