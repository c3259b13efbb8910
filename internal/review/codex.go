package review

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"guard/internal/jsonc"
	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/ledger"
)

// codexCatalog describes the model as one without tools, for which Codex has no switch.
const codexCatalog = `{"models":[{"slug":%s,"display_name":"reviewer","base_instructions":"","priority":1,` +
	`"visibility":"list","supported_in_api":true,"supported_reasoning_levels":[],"support_verbosity":false,` +
	`"shell_type":"disabled","experimental_supported_tools":[],"truncation_policy":{"mode":"tokens","limit":10000}}]}`

const codexFlags = `exec --ignore-user-config --ephemeral --skip-git-repo-check -s read-only --json ` +
	`--disable hooks --disable shell_tool --disable view_image --disable apps --disable plugins --disable goals ` +
	`-c web_search="disabled" -c agents.enabled=false -c tools.experimental_request_user_input.enabled=false ` +
	`-c skills.include_instructions=false -c include_permissions_instructions=false ` +
	`-c include_environment_context=false -c project_doc_max_bytes=0 -c analytics.enabled=false`

// codexAccount is the part of the user's config that says where requests go. The rest could bring tools back.
type codexAccount struct {
	Model     string                    `toml:"model,omitempty"`
	Provider  string                    `toml:"model_provider,omitempty"`
	Providers map[string]map[string]any `toml:"model_providers,omitempty"`
	OpenAI    string                    `toml:"openai_base_url,omitempty"`
	ChatGPT   string                    `toml:"chatgpt_base_url,omitempty"`
	Store     string                    `toml:"cli_auth_credentials_store,omitempty"`
}

func prepareCodex(p *Panel, r request, c *child) error {
	account, err := readCodexAccount(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(p.Home, ".codex")))
	if err != nil {
		return err
	}
	keyVariable, _ := account.Providers[account.Provider]["env_key"].(string)
	c.inherit(networkVariables + " CODEX_HOME CODEX_API_KEY OPENAI_API_KEY DBUS_SESSION_BUS_ADDRESS " + keyVariable)
	model := cmp.Or(p.Model, account.Model, p.model())
	prompt, promptErr := c.file("instructions.txt", instructions(r.Stage))
	schema, schemaErr := c.file("schema.json", answerSchema)
	catalog, catalogErr := c.file("models.json", fmt.Sprintf(codexCatalog, jsonc.Quote(model)))
	overrides, err := account.overrides()
	c.args = append(append(strings.Fields(codexFlags), overrides...), "-m", model, "--output-schema", schema,
		"-c", "model_instructions_file="+jsonc.Quote(prompt), "-c", "model_catalog_json="+jsonc.Quote(catalog), "-")
	// Codex attaches the skill that is named after a "$".
	c.input = strings.ReplaceAll(r.encode(), "$", `\u0024`)
	return cmp.Or(promptErr, schemaErr, catalogErr, err)
}

// readCodexAccount fails on a config that it cannot read, since the change could go to the wrong provider.
func readCodexAccount(folder string) (account codexAccount, err error) {
	file := filepath.Join(folder, "config.toml")
	text, _, err := textfile.Read(file, limit.PolicyBytes)
	if errors.Is(err, fs.ErrNotExist) || err == nil && toml.Unmarshal([]byte(text), &account) == nil {
		return account, nil
	}
	return account, fmt.Errorf("cannot be started, since %s is unreadable", file)
}

// overrides spells the account as flags, with only the provider in use.
func (a codexAccount) overrides() (flags []string, err error) {
	provider := a.Providers[a.Provider]
	if a.Model, a.Providers = "", nil; provider != nil {
		a.Providers = map[string]map[string]any{a.Provider: provider}
	}
	var text strings.Builder
	err = toml.NewEncoder(&text).SetTablesInline(true).Encode(a)
	for line := range strings.Lines(text.String()) {
		flags = append(flags, "-c", strings.TrimSpace(line))
	}
	return flags, err
}

// readCodex takes the last message among the events, or else the output as it is.
func readCodex(output string) (answer string, usage ledger.Usage) {
	answer = output
	for line := range strings.Lines(output) {
		switch event := gjson.Parse(line); {
		case event.Get("item.type").Str == "agent_message":
			answer = event.Get("item.text").Str
		case event.Get("type").Str == "turn.completed":
			usage = usageIn(event)
		}
	}
	return answer, usage
}
