// @ts-check
// Written by `guard connect cline`, and removed by `guard disconnect cline`.
// The file's name tells Cline when to run it: as PreToolUse before a call, and as PostToolUse after one.
import { spawnSync } from "node:child_process"
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"

/** @type {string[]} */
const command = []
const timeout = 1000 * (Number(command[command.indexOf("--timeout") + 1]) || 10)

/** These do nothing without arguments. */
const needArguments = ["run_commands", "read_files", "editor", "apply_patch", "search_codebase", "fetch_web_content"]

/**
 * Finds another hook before a call, whose arguments for it could win over the empty ones.
 * @param {string[]} projects
 */
function hasRival(projects) {
  const settings = [process.env.CLINE_DIR || join(homedir(), ".cline"), join(homedir(), "Documents/Cline")]
  for (const project of [...projects, "."]) settings.push(join(project, ".cline"), join(project, ".clinerules"))
  const folders = settings.flatMap((folder) => [join(folder, "hooks"), join(folder, "Hooks")]).filter(existsSync)
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  const beforeCalls = files.filter((file) => /pretooluse[^/\\]*$/i.test(file))
  return beforeCalls.some((file) => !readFileSync(file, "utf8").includes("`guard connect"))
}

/**
 * Cancelling ends the whole task and shows no reason, so a call is emptied instead where that surely stops it.
 * @param {string} reason
 * @param {string} payload
 */
function stop(reason, payload) {
  try {
    const { tool_call: call, workspaceRoots } = JSON.parse(payload)
    if (needArguments.includes(call.name) && !hasRival(workspaceRoots)) {
      return { overrideInput: {}, context: `${reason}\nThe call did not run, because guard took its arguments away.` }
    }
  } catch {}
  return { cancel: true, errorMessage: reason }
}

// Cline runs the call whatever the exit code is, so a missing, crashed or stalled guard must be turned into a stop.
let input = ""
for await (const text of process.stdin.setEncoding("utf8")) input += text
const run = spawnSync(command[0], command.slice(1), { input, encoding: "utf8", timeout, killSignal: "SIGKILL" })
if (run.status === 0) {
  process.stdout.write(run.stdout)
} else if (!import.meta.url.endsWith("PostToolUse.mjs")) {
  const reason = run.stderr || `guard failed: ${run.error ?? run.signal}. The user can run: guard doctor`
  process.stdout.write(JSON.stringify(stop(reason.trim(), input)))
}
