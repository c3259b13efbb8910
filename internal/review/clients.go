package review

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ledger"
)

// client is one way of putting a request to a model.
type client struct {
	defaultModel string
	// prepare gives the child its arguments, its input and the variables that its login needs.
	prepare func(p *Panel, r request, c *child) error
	// read finds the answer, and what it took, in the child's output.
	read func(output string) (answer string, usage ledger.Usage)
}

func clientFor(with string) client {
	switch with {
	case "claude":
		return client{"haiku", prepareClaude, readClaude}
	case "codex":
		return client{"gpt-5.5", prepareCodex, readCodex}
	case "ollama":
		return client{"qwen2.5-coder", prepareOllama, readPlain}
	}
	return client{"", prepareCommand, readPlain}
}

func (p *Panel) model() string { return cmp.Or(p.Model, clientFor(p.With).defaultModel) }

// ask makes one call, and adds what it took to the record.
func (p *Panel) ask(ctx context.Context, r request, record *ledger.Stage) ([]Objection, error) {
	c, err := p.newChild()
	if err != nil {
		return nil, err
	}
	defer c.remove()
	client := clientFor(p.With)
	if err := client.prepare(p, r, c); err != nil {
		return nil, err
	}
	record.Calls++
	output, err := c.run(ctx)
	answer, usage := client.read(output)
	if err != nil {
		return nil, &Error{err, cmp.Or(strings.TrimSpace(c.stderr.String()+"\n"+answer), output)}
	}
	record.Add(orEstimate(usage, c.input, answer))
	objections, err := parseAnswer(answer)
	if err != nil {
		return nil, &Error{err, answer}
	}
	return objections, nil
}

func prepareCommand(p *Panel, r request, c *child) error {
	r.Instructions, r.Model = instructions(r.Stage), p.Model
	c.args, c.input = p.Words()[1:], r.encode()
	return nil
}

func readPlain(output string) (string, ledger.Usage) { return output, usageIn(gjson.Parse(output)) }

// networkVariables are how a client gets through a company's network.
const networkVariables = "HTTPS_PROXY https_proxy HTTP_PROXY http_proxy NO_PROXY no_proxy SSL_CERT_FILE SSL_CERT_DIR"

func prepareClaude(p *Panel, r request, c *child) error {
	c.inherit(networkVariables + " NODE_EXTRA_CA_CERTS CLAUDE_CONFIG_DIR CLAUDE_CODE_OAUTH_TOKEN " +
		"ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_BASE_URL CLAUDE_CODE_GIT_BASH_PATH " +
		"CLAUDE_CODE_USE_BEDROCK AWS_PROFILE AWS_REGION CLAUDE_CODE_USE_VERTEX ANTHROPIC_VERTEX_PROJECT_ID CLOUD_ML_REGION")
	c.env = append(c.env, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	prompt, err := c.file("instructions.txt", instructions(r.Stage))
	// Without --safe-mode, hooks would run. --bare would lose the login.
	c.input, c.args = r.encode(), []string{
		"-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
		"--model", p.model(), "--system-prompt-file", prompt, "--output-format", "json", "--json-schema", answerSchema,
	}
	return err
}

func readClaude(output string) (string, ledger.Usage) {
	result := gjson.Parse(output)
	if result.IsArray() { // With the setting "verbose", it lists every message.
		result = result.Get(`#(type=="result")`)
	}
	answer := cmp.Or(result.Get("result").Str, output)
	if structured := result.Get("structured_output"); structured.IsObject() {
		answer = structured.Raw
	}
	if result.Get("is_error").Bool() {
		answer = "error: " + answer
	}
	return answer, usageIn(result)
}

func prepareOllama(p *Panel, r request, c *child) error {
	c.inherit("OLLAMA_HOST")
	r.Instructions = instructions(r.Stage)
	c.args = []string{"run", p.model(), "--format", answerSchema, "--nowordwrap", "--hidethinking"}
	// A model that takes images or sound gets any that the prompt names by a path.
	c.input = regexp.MustCompile(`(?i)\.(jpe?g|png|webp|wav)\b`).ReplaceAllString(r.encode(), `\u002e$1`)
	return nil
}
