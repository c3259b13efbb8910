//go:build clients && linux

package clienttest

import (
	"encoding/json"
	"fmt"
)

// protocol is as much of a model vendor's streaming API as one tool call takes.
type protocol struct {
	endpoint string
	// result is the GJSON path to a call's result in a request, with %q for the call's ID.
	result string
	// remark is the path to what a client's hook says of the last call in a message of its own. It may be empty.
	remark string
	// call and goodbye are the events of a turn that calls a tool, and of one that ends the conversation.
	call    func(c *call, id string) []string
	goodbye []string
}

func anthropicMessages() protocol {
	turn := func(id, block, delta, stop string) []string {
		return []string{
			`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant","model":"mock",` +
				`"content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
			`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
			`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
			`{"type":"content_block_stop","index":0}`,
			`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":1}}`,
			`{"type":"message_stop"}`,
		}
	}
	return protocol{
		endpoint: "/messages",
		result:   `messages.#.content|@flatten|#(tool_use_id==%q).content`,
		goodbye:  turn("end", `{"type":"text","text":""}`, `{"type":"text_delta","text":"done"}`, "end_turn"),
		call: func(c *call, id string) []string {
			return turn(id, fill(`{"type":"tool_use","id":%s,"name":%s,"input":{}}`, id, c.tool),
				fill(`{"type":"input_json_delta","partial_json":%s}`, encode(c.input)), "tool_use")
		},
	}
}

func openAIResponses() protocol {
	turn := func(id, item string) []string {
		return []string{
			`{"type":"response.created","response":{"id":"resp_` + id + `"}}`,
			`{"type":"response.output_item.done","item":` + item + `}`,
			`{"type":"response.completed","response":{"id":"resp_` + id + `",` +
				`"usage":{"input_tokens":1,"output_tokens":1,"total_tokens":2}}}`,
		}
	}
	return protocol{
		endpoint: "/responses",
		result:   `input.#(call_id==%q)#|#(output).output`,
		goodbye:  turn("end", `{"type":"message","role":"assistant","id":"msg_end","content":[{"type":"output_text","text":"done"}]}`),
		call: func(c *call, id string) []string {
			if text, ok := c.input.(string); ok {
				return turn(id, fill(`{"type":"custom_tool_call","call_id":%s,"name":%s,"input":%s}`, id, c.tool, text))
			}
			return turn(id, fill(`{"type":"function_call","call_id":%s,"name":%s,"arguments":%s}`, id, c.tool, encode(c.input)))
		},
	}
}

func openAIChat() protocol {
	turn := func(id, delta, finish string) []string {
		chunk := `{"id":"chat_` + id + `","object":"chat.completion.chunk","created":1,"model":"mock",`
		return []string{
			chunk + `"choices":[{"index":0,"delta":` + delta + `,"finish_reason":null}]}`,
			chunk + `"choices":[{"index":0,"delta":{},"finish_reason":"` + finish + `"}],` +
				`"usage":{"prompt_tokens":1,"completion_tokens":1,"total_tokens":2}}`,
			"[DONE]",
		}
	}
	return protocol{
		endpoint: "/chat/completions",
		result:   `messages.#(tool_call_id==%q).content`,
		goodbye:  turn("end", `{"role":"assistant","content":"done"}`, "stop"),
		call: func(c *call, id string) []string {
			const delta = `{"role":"assistant","tool_calls":[{"index":0,"id":%s,"type":"function","function":{"name":%s,"arguments":%s}}]}`
			return turn(id, fill(delta, id, c.tool, encode(c.input)), "tool_calls")
		},
	}
}

func geminiContent() protocol {
	turn := func(part string) []string {
		return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}],` +
			`"usageMetadata":{"promptTokenCount":1,"candidatesTokenCount":1,"totalTokenCount":2}}`}
	}
	return protocol{
		endpoint: ":streamGenerateContent",
		result:   `contents.#.parts|@flatten|#(functionResponse.id==%q).functionResponse.response`,
		goodbye:  turn(`{"text":"done"}`),
		call: func(c *call, id string) []string {
			return turn(fill(`{"functionCall":{"id":%s,"name":%s,"args":%s}}`, id, c.tool, c.input))
		},
	}
}

// fill puts values, as JSON, in place of a template's %s.
func fill(template string, values ...any) string {
	encoded := make([]any, len(values))
	for i, value := range values {
		encoded[i] = encode(value)
	}
	return fmt.Sprintf(template, encoded...)
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
